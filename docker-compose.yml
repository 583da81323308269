# Factdesk for a team. docs/operations.md explains it.
x-factdesk: &factdesk
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://factdesk@postgres/factdesk
    # Apart from the address, so that it may hold any character.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, in the environment or in .env}
    REDIS_URL: redis://redis/0
    FACTDESK_LOG: ${FACTDESK_LOG:-json}
    FACTDESK_WORKERS: ${FACTDESK_WORKERS:-2}
    FACTDESK_URL: ${FACTDESK_URL:-http://localhost:8000}
    FACTDESK_HOSTS: ${FACTDESK_HOSTS:-}
    FACTDESK_LEASE_SECONDS: ${FACTDESK_LEASE_SECONDS:-}
    FACTDESK_SECRET_KEY: ${FACTDESK_SECRET_KEY:-}
    FACTDESK_TIME_ZONE: ${FACTDESK_TIME_ZONE:-UTC}
    # The image holds the models. These name other folders, inside the container.
    FACTDESK_SPACY_MODEL: ${FACTDESK_SPACY_MODEL:-}
    FACTDESK_NAME_MODEL: ${FACTDESK_NAME_MODEL:-}
    FACTDESK_EXTRACTION_MODEL: ${FACTDESK_EXTRACTION_MODEL:-}
    FACTDESK_SENTENCE_MODEL: ${FACTDESK_SENTENCE_MODEL:-}
    FACTDESK_MAIL_URL: ${FACTDESK_MAIL_URL:-}
    FACTDESK_MAIL_FROM: ${FACTDESK_MAIL_FROM:-}
    FACTDESK_OIDC_URL: ${FACTDESK_OIDC_URL:-}
    FACTDESK_OIDC_CLIENT_ID: ${FACTDESK_OIDC_CLIENT_ID:-}
    FACTDESK_OIDC_CLIENT_SECRET: ${FACTDESK_OIDC_CLIENT_SECRET:-}
    ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:-}
    ANTHROPIC_BASE_URL: ${ANTHROPIC_BASE_URL:-}
    OPENAI_API_KEY: ${OPENAI_API_KEY:-}
    OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
    FACTDESK_CONTEXT_TOKENS: ${FACTDESK_CONTEXT_TOKENS:-}
  volumes:
    - files:/data
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

x-patience: &patience {interval: 30s, timeout: 20s, start_period: 60s}

services:
  web:
    <<: *factdesk
    command: serve web --host 0.0.0.0 --port 8000
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      <<: *patience
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/health/ready', timeout=10)"]
  worker:
    <<: *factdesk
    command: serve worker
    healthcheck:
      <<: *patience
      test: [CMD, factdesk, status, --part, worker]
  scheduler:
    <<: *factdesk
    command: serve scheduler
    healthcheck:
      <<: *patience
      test: [CMD, factdesk, status, --part, scheduler]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: factdesk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, factdesk]
      interval: 3s
      retries: 20
  redis:
    image: redis:7
    restart: unless-stopped
    # It needs no disk: the database knows what work is due.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
      retries: 20

volumes:
  database:
  files:
