FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 FACTDESK_HOME=/data
COPY . /src
RUN pip install --constraint /src/constraints.txt /src \
    && rm -r /src \
    && useradd --create-home factdesk \
    && install --directory --owner factdesk --mode 700 /data

USER factdesk
# The models go in the image, so that a container never downloads anything.
RUN FACTDESK_HOME=/tmp/build factdesk models && rm -rf /tmp/build

VOLUME /data
EXPOSE 8000
ENTRYPOINT ["factdesk"]
CMD ["up", "--host", "0.0.0.0", "--port", "8000"]
