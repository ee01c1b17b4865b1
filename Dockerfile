# A replacement for postgres:15, and with PGWISP_PG_VERSION for 16 to 18; see docs/container.md.
ARG BASE=docker.io/library/debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/install-packages scripts/packages.txt scripts/private-apt.sh scripts/get-* scripts/
RUN scripts/install-packages build package && scripts/get-libpg-query \
    && scripts/get-static-libraries "$(dpkg --print-architecture)"
COPY . .
RUN --mount=type=cache,target=/var/cache/ccache CCACHE_DIR=/var/cache/ccache scripts/package deb

# `--build-context package=FOLDER` puts a folder with a ready .deb in this stage's place.
FROM scratch AS package
COPY --from=build /source/dist/pgwisp_*.deb /

FROM ${BASE}
ARG DEBIAN_FRONTEND=noninteractive
# Debian ships pgbench in the server's package, of which nothing else is wanted. The locale is for the clients.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-15 locales xz-utils zstd \
    && localedef --inputfile en_US --charmap UTF-8 --no-archive en_US.utf8 \
    && dpkg --remove locales \
    && apt-get download postgresql-15 \
    && dpkg-deb --fsys-tarfile postgresql-15_*.deb | tar -x -C / ./usr/lib/postgresql/15/bin/pgbench \
    && rm -r postgresql-15_*.deb /var/lib/apt/lists/* \
    && groupadd --gid 999 --system postgres \
    && useradd --uid 999 --gid postgres --system --create-home --home-dir /var/lib/postgresql postgres \
    && install -d -o postgres -g postgres -m 1777 /var/run/postgresql /var/lib/postgresql/data \
    && mkdir /docker-entrypoint-initdb.d
RUN --mount=type=bind,from=package,target=/package dpkg --install /package/pgwisp_*.deb
COPY image/ /usr/local/bin/

ENV PATH=/usr/local/bin:/usr/lib/postgresql/15/bin:/usr/sbin:/usr/bin:/sbin:/bin
ENV LANG=en_US.utf8 PGDATA=/var/lib/postgresql/data PGUSER=postgres
EXPOSE 5432
STOPSIGNAL SIGINT
HEALTHCHECK --interval=1s --timeout=5s --start-period=10m --start-interval=50ms --retries=5 CMD ["pgwisp-healthcheck"]
ENTRYPOINT ["docker-entrypoint.sh"]
CMD ["postgres"]
