"""Serves the benchmark's APIs on this machine, and records every call that they answer."""

import csv
import importlib
import json
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pycountry
import travel
import uvicorn
from pygeoapi.openapi import get_oas
from uvicorn.middleware.wsgi import WSGIMiddleware

GEO_PATHS = ["/collections", "/collections/places/items", "/collections/places/items/{featureId}"]


@dataclass
class Api:
    app: Any
    description: dict[str, Any]
    # The path as it was sent, the query and the status.
    calls: list[tuple[str, bytes, int]] = field(default_factory=list)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        async def record(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start" and scope["method"] == "GET":
                path = scope["raw_path"].decode()
                self.calls.append((path, scope["query_string"], message["status"]))
            await send(message)

        await self.app(scope, receive, record)

    @contextmanager
    def serve(self) -> Iterator[str]:
        config = uvicorn.Config(self, lifespan="off", interface="asgi3", log_level="critical")
        server = uvicorn.Server(config)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                server.should_exit = True
                thread.join()


def without(part: Any, keys: set[str]) -> Any:
    """Also drops the list items that refer to another host, which no tool is to fetch."""
    if isinstance(part, dict):
        return {key: without(value, keys) for key, value in part.items() if key not in keys}
    if isinstance(part, list):
        remote = [item for item in part if isinstance(item, dict) and "://" in item.get("$ref", "")]
        return [without(item, keys) for item in part if item not in remote]
    return part


def travel_api() -> Api:
    return Api(travel.app, without(travel.app.openapi(), {"enum", "example", "examples"}))


def geo_api(folder: Path) -> Api:
    """pygeoapi, on a table with a numbered point for each country."""
    with (folder / "places.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["id", "country", "x", "y"])
        for number, country in enumerate(pycountry.countries, 1):
            table.writerow([number, country.alpha_2, number - 125, number % 120 - 60])
    about = {"title": "Places", "description": "Places", "keywords": ["places"]}
    link = {"name": "Places", "url": "http://127.0.0.1"}
    provider = {
        "type": "feature",
        "name": "CSV",
        "data": str(folder / "places.csv"),
        "id_field": "id",
        "geometry": {"x_field": "x", "y_field": "y"},
    }
    config = {
        "server": {
            "url": link["url"],
            "encoding": "utf-8",
            "languages": ["en-US"],
            "map": {"url": link["url"], "attribution": ""},
        },
        "logging": {"level": "CRITICAL"},
        "metadata": {
            "identification": {**about, **link, "terms_of_service": link["url"]},
            "license": link,
            "provider": link,
            "contact": link,
        },
        "resources": {
            "places": {
                "type": "collection",
                **about,
                "extents": {"spatial": {"bbox": [-180, -90, 180, 90]}},
                "providers": [provider],
            }
        },
    }
    generated = get_oas(config)
    for variable, content in [("PYGEOAPI_CONFIG", config), ("PYGEOAPI_OPENAPI", generated)]:
        (folder / variable).write_text(json.dumps(content))
        os.environ[variable] = str(folder / variable)
    # The module reads those files as it is imported.
    app = importlib.import_module("pygeoapi.flask_app").APP
    app.logger.disabled = True

    responses = {"default": {"description": "Any"}}
    paths = {
        path: {"get": {**without(generated["paths"][path]["get"], set()), "responses": responses}}
        for path in GEO_PATHS
    }
    # pygeoapi declares this one by a reference to another host.
    feature = {"name": "featureId", "in": "path", "required": True, "schema": {"type": "string"}}
    paths[GEO_PATHS[-1]]["get"]["parameters"].append(feature)
    description = {
        "openapi": generated["openapi"],
        "info": {"title": "pygeoapi", "version": "1"},
        "paths": paths,
        "components": {"parameters": generated["components"]["parameters"]},
    }
    return Api(WSGIMiddleware(app), description)
