"""The REST API and the MCP server. docs/api.md describes them."""
