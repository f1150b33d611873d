# POSTGRES_PASSWORD (letters and digits) and AFTERMAP_PUBLIC_URL go in a file named .env. See docs/deployment.md.
x-aftermap: &aftermap
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://aftermap:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@database/aftermap
    AFTERMAP_PUBLIC_URL: ${AFTERMAP_PUBLIC_URL:-http://localhost:3000}
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: aftermap
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username aftermap
      interval: 3s
      retries: 20

  server:
    <<: *aftermap
    ports:
      - 127.0.0.1:3000:3000
    healthcheck:
      test: >-
        node -e "fetch('http://127.0.0.1:3000/api/health').then((answer) => process.exit(answer.ok ? 0 : 1))"
      start_period: 60s

  worker:
    <<: *aftermap
    command: worker

volumes:
  database:
