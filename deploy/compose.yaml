# docker compose -f deploy/compose.yaml up --build, then open http://127.0.0.1:8000
name: xiangqi

x-replica: &replica
  build: ..
  environment:
    XIANGQI_REDIS_URL: redis://redis:6379/0
    XIANGQI_TRUSTED_PROXIES: 172.29.80.2
    XIANGQI_API_KEYS: ${XIANGQI_API_KEYS:-}
    XIANGQI_RATE_LIMIT: ${XIANGQI_RATE_LIMIT:-}
    XIANGQI_CORS_ORIGINS: ${XIANGQI_CORS_ORIGINS:-}
  cpus: 2
  mem_limit: 1g
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  stop_grace_period: 80s
  restart: unless-stopped

services:
  proxy:
    image: nginx:1.28-alpine
    ports: ["127.0.0.1:8000:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    networks:
      default:
        ipv4_address: 172.29.80.2
    # nginx looks the replicas' addresses up only when it starts.
    depends_on:
      replica-1: { condition: service_healthy, restart: true }
      replica-2: { condition: service_healthy, restart: true }
    restart: unless-stopped

  replica-1: *replica
  replica-2: *replica

  redis:
    image: redis:7.2-alpine
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.80.0/24
          ip_range: 172.29.80.128/25
