# Airflow and Postgres on one machine. docs/deployment.md says what goes in .env.
x-airflow: &airflow
  build: .
  image: guardian-rte
  pull_policy: build
  env_file: .env
  environment:
    AIRFLOW__API__SECRET_KEY: ${AIRFLOW_SECRET_KEY:?set it in .env}
    AIRFLOW__API_AUTH__JWT_SECRET: ${AIRFLOW_SECRET_KEY:?set it in .env}
    AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION: "False"
    AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
    AIRFLOW__CORE__FERNET_KEY: ${AIRFLOW_FERNET_KEY:?set it in .env}
    AIRFLOW__CORE__LOAD_EXAMPLES: "False"
    AIRFLOW__CORE__PARALLELISM: "8"
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg://guardian:${POSTGRES_PASSWORD:?set it in .env}@postgres/airflow
    GUARDIAN_API_KEY: ${GUARDIAN_API_KEY:?set it in .env}
    GUARDIAN_RTE_DATABASE_URL: postgresql://guardian:${POSTGRES_PASSWORD:?set it in .env}@postgres/articles
  volumes:
    - data:/data
    - airflow:/airflow
  restart: unless-stopped
  depends_on:
    init:
      condition: service_completed_successfully

services:
  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: guardian
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      POSTGRES_DB: articles
    configs:
      - source: airflow-database
        target: /docker-entrypoint-initdb.d/airflow.sql
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=guardian, --dbname=articles]
      interval: 5s
      retries: 20
    restart: unless-stopped

  init:
    <<: *airflow
    command: python -m guardian_rte_airflow.provision
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  api-server:
    <<: *airflow
    command: airflow api-server
    ports:
      - 127.0.0.1:8080:8080
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/api/v2/version')"]
      interval: 10s
      retries: 20

  dag-processor:
    <<: *airflow
    command: airflow dag-processor

  scheduler:
    <<: *airflow
    command: airflow scheduler --skip-serve-logs
    depends_on:
      api-server:
        condition: service_healthy

configs:
  airflow-database:
    content: CREATE DATABASE airflow;

volumes:
  airflow:
  data:
  postgres:
