# The build image's glibc must be no newer than the runtime image's (Ubuntu 24.04: 2.39).
ARG BUILD_IMAGE=rust:1.100-slim-bookworm
ARG RUNTIME_IMAGE=theosotr/sqlite3-reducer
# Both stages must be for the platform of the runtime image, whatever the host is.
ARG PLATFORM=linux/amd64

FROM --platform=${PLATFORM} ${BUILD_IMAGE} AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package sql-reducer --bin reducer

# No RUN here, so the image keeps its own non-root user.
FROM --platform=${PLATFORM} ${RUNTIME_IMAGE}
COPY --from=build /source/target/release/reducer /usr/bin/reducer
# `docker run IMAGE reducer ...` must run just that, whatever entry point the base has.
ENTRYPOINT []
CMD ["/bin/bash"]
