ARG GO_IMAGE=golang:1.26

FROM ${GO_IMAGE} AS build
WORKDIR /src
# Each package's modules are fetched as it is built, which leaves out those that only tests need.
COPY . .
ARG VERSION
RUN version=${VERSION:-$(git describe --tags --always 2>/dev/null || echo dev)} && \
    CGO_ENABLED=0 go build -trimpath -buildvcs=false -ldflags "-s -w -X main.version=$version" -o /panesense ./cmd/panesense

FROM scratch
COPY --from=build /panesense /panesense
USER 65532:65532
# A published port does not reach the container's own loopback.
ENV PANESENSE_LISTEN=0.0.0.0:7263
EXPOSE 7263
HEALTHCHECK --interval=15s --timeout=5s --start-period=5s CMD ["/panesense", "healthcheck"]
ENTRYPOINT ["/panesense"]
CMD ["serve"]
