# From the repository's root: docker build -f deploy/Dockerfile -t harp .

FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo install --locked --profile dist --path . --root /out

FROM debian:bookworm-slim
RUN useradd --uid 10001 --no-create-home harp && install -d -o harp -g harp -m 700 /data
COPY --from=build /out/bin/harp /usr/local/bin/harp
USER 10001
WORKDIR /data
ENV HARP_LISTEN=0.0.0.0:3000 HARP_DB=/data/harp.db HARP_BACKUP_DIR=/data/backups
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["harp", "health"]
ENTRYPOINT ["harp"]
