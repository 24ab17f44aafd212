# From the top of a checkout:
#   docker build -f server/deploy/Dockerfile -t bullpen .
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --locked --release -p bullpen-server

FROM debian:bookworm-slim
COPY --from=build /src/target/release/bullpen-server /usr/local/bin/
RUN useradd --system bullpen && install -d -o bullpen -m 700 /data
USER bullpen
# A container's own network has no players on it.
ENV BULLPEN_DATA=/data BULLPEN_ANNOUNCE=false
VOLUME /data
EXPOSE 7717/tcp 7717/udp
HEALTHCHECK CMD bullpen-server admin status | grep -q '^condition: ok'
ENTRYPOINT ["bullpen-server"]
