# From the repository's root: docker build --file deploy/Dockerfile --tag cardroom:0.2.0 .

ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
RUN apt-get update && apt-get install --yes --no-install-recommends build-essential
WORKDIR /source
COPY requirements.txt .
RUN pip wheel --no-deps --require-hashes --requirement requirements.txt --wheel-dir /wheels
COPY . .
# The lock has the development tools too. Of its checked wheels, pip takes what Cardroom needs.
RUN python -m venv --without-pip /opt/cardroom \
    && pip --python /opt/cardroom/bin/python install --no-index --find-links /wheels '.[traces]'

FROM ${BASE}
# A backup needs the client of the server's own major version. Debian has one version, so its
# postgresql-common adds the PostgreSQL project's packages, whose signing key it carries.
ARG POSTGRESQL_VERSIONS="14 15 16 17 18"
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-common \
    && /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y \
    && apt-get install --yes --no-install-recommends \
        $(printf 'postgresql-client-%s ' $POSTGRESQL_VERSIONS) \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 cardroom \
    && useradd --uid 10001 --gid 10001 --home-dir /var/lib/cardroom cardroom \
    && install --directory --owner cardroom --group cardroom /var/lib/cardroom
COPY --from=build /opt/cardroom /opt/cardroom
ENV PATH=/opt/cardroom/bin:$PATH
WORKDIR /var/lib/cardroom
USER 10001:10001
EXPOSE 8080 8081 8083 8170 8171
ENTRYPOINT ["cardroom"]
CMD ["--help"]
