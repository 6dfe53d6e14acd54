FROM node:22-bookworm-slim AS client
WORKDIR /src/web
COPY web .
RUN npm ci --ignore-scripts && npm run --silent build

FROM golang:1.26-bookworm AS server
WORKDIR /src
COPY . .
COPY --from=client /src/web/static web/static
RUN CGO_ENABLED=0 go build -trimpath -o /throng ./cmd/throng && mkdir -p /data/world

FROM scratch
COPY --from=server /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=server /throng /usr/local/bin/throng
COPY --from=server --chown=65532:65532 /data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
EXPOSE 7777
ENTRYPOINT ["/usr/local/bin/throng"]
CMD ["serve", "--listen", ":7777"]
