# Holds only the cache and quota counts, so it needs neither a disk nor a replica.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: xiangqi-cache
spec:
  replicas: 1
  selector:
    matchLabels: { app: xiangqi-cache }
  template:
    metadata:
      labels: { app: xiangqi-cache }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: redis
          image: redis:7.2-alpine
          args: [redis-server, --save, "", --maxmemory, 1gb, --maxmemory-policy, allkeys-lru]
          ports:
            - { name: redis, containerPort: 6379 }
          resources:
            requests: { cpu: 250m, memory: 1280Mi }
            limits: { memory: 1536Mi }
          readinessProbe:
            exec:
              command: [redis-cli, ping]
          livenessProbe:
            tcpSocket: { port: redis }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: xiangqi-cache
spec:
  selector: { app: xiangqi-cache }
  ports:
    - { name: redis, port: 6379, targetPort: redis }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: xiangqi-cache
spec:
  podSelector:
    matchLabels: { app: xiangqi-cache }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { app: xiangqi-service }
      ports:
        - port: redis
