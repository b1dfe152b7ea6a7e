SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  // Its badge would send the spec's address to another host.
  validatorUrl: null,
});
