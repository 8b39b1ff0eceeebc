FROM python:3.14-slim

RUN useradd --create-home guardian && install -d -o guardian /data /airflow /secrets
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt '/source[celery,s3]'

USER guardian
WORKDIR /data
RUN python -c "from guardian_rte.text.model import model_folder; model_folder()"
ENV GUARDIAN_RTE_HOME=/data HF_HOME=/data/models AIRFLOW_HOME=/airflow AIRFLOW__CORE__DAGS_FOLDER=/source/dags
