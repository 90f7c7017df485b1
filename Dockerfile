FROM python:3.11-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --system moonwarden \
    && install -d -o moonwarden -m 700 /data

USER moonwarden
WORKDIR /data
VOLUME /data
# Inside the container it listens everywhere. compose.yaml publishes the ports on the host's loopback alone.
ENV MOONWARDEN_DATA_DIR=/data MOONWARDEN_QQ_HOST=0.0.0.0 MOONWARDEN_WEB_HOST=0.0.0.0 MOONWARDEN_LOCAL_PORT=8765
ENTRYPOINT ["moonwarden"]
