# Airflow with Celery workers, Postgres and Redis. Put GUARDIAN_API_KEY in .env: see docs/deployment.md.
x-image: &image
  image: guardian-rte
  pull_policy: never
  env_file: .env

x-airflow: &airflow
  <<: *image
  environment:
    AIRFLOW__API__BASE_URL: ${AIRFLOW__API__BASE_URL:-http://127.0.0.1:8080}
    AIRFLOW__API__SECRET_KEY_CMD: cat /secrets/secret_key
    AIRFLOW__API_AUTH__JWT_SECRET_CMD: cat /secrets/secret_key
    AIRFLOW__CELERY__BROKER_URL_CMD: sh -c 'echo redis://:$$(cat /secrets/redis)@redis:6379/0'
    AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION: "False"
    AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
    AIRFLOW__CORE__EXECUTOR: CeleryExecutor
    AIRFLOW__CORE__FERNET_KEY_CMD: cat /secrets/fernet_key
    AIRFLOW__CORE__LOAD_EXAMPLES: "False"
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg://guardian@postgres/airflow
    # A lost worker's task is noticed in a minute, where the default is five.
    AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT: "60"
    GUARDIAN_API_KEY: ${GUARDIAN_API_KEY:?set it in .env}
    GUARDIAN_RTE_DATABASE_URL: postgresql://guardian@postgres/articles
    GUARDIAN_RTE_MODEL_QUEUE: ""  # Every worker here runs the model.
    PGPASSFILE: /secrets/pgpass
  volumes:
    - airflow:/airflow
    - data:/data
    - secrets:/secrets:ro
  init: true
  restart: unless-stopped
  depends_on:
    api-server:
      condition: service_healthy
    redis:
      condition: service_healthy

x-checks: &checks
  interval: 30s
  timeout: 30s
  retries: 5
  start_period: 2m

x-after-secrets: &after-secrets
  secrets:
    condition: service_completed_successfully

services:
  secrets:
    <<: *image
    # The one service that builds the image, since builds of one tag at once can clash.
    build: .
    pull_policy: build
    command: python -m guardian_rte_airflow.compose_secrets /secrets
    volumes:
      - secrets:/secrets

  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: guardian
      POSTGRES_PASSWORD_FILE: /secrets/postgres
      POSTGRES_DB: articles
    configs:
      - source: airflow-database
        target: /docker-entrypoint-initdb.d/airflow.sql
    volumes:
      - postgres:/var/lib/postgresql
      - secrets:/secrets:ro
    shm_size: 256m
    healthcheck:
      <<: *checks
      test: [CMD, pg_isready, --host=127.0.0.1, --username=guardian, --dbname=articles]
    restart: unless-stopped
    depends_on: *after-secrets

  redis:
    image: redis:8
    command: redis-server /secrets/redis.conf
    volumes:
      - redis:/data
      - secrets:/secrets:ro
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, 'REDISCLI_AUTH=$$(cat /secrets/redis) redis-cli -p 6379 ping | grep PONG']
    restart: unless-stopped
    depends_on: *after-secrets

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
      <<: *checks
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/api/v2/version')"]
    depends_on:
      init:
        condition: service_completed_successfully

  dag-processor:
    <<: *airflow
    command: airflow dag-processor
    healthcheck:
      <<: *checks
      test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]

  scheduler:
    <<: *airflow
    command: airflow scheduler --skip-serve-logs
    healthcheck:
      <<: *checks
      test: [CMD, airflow, jobs, check, --job-type, SchedulerJob, --local]

  worker:
    <<: *airflow
    # Workers share /airflow for their logs, so each keeps its pid file in its own /tmp.
    command: airflow celery worker --skip-serve-logs --concurrency 2 --pid /tmp/worker.pid
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, 'celery --app airflow.providers.celery.executors.celery_executor_utils.app inspect ping -d celery@$$HOSTNAME']

configs:
  airflow-database:
    content: CREATE DATABASE airflow;

volumes:
  airflow:
  data:
  postgres:
  redis:
  secrets:
