"""The WSGI application."""

from flask import Flask

from xiangqi_service import routes
from xiangqi_service.rest.limits import Limits
from xiangqi_service.rest.replies import error_reply


def create_app() -> Flask:
    """Build the service."""
    app = Flask("xiangqi_service", static_folder=None)
    app.url_map.merge_slashes = False
    app.extensions["limits"] = Limits()
    app.register_error_handler(Exception, error_reply)
    for blueprint in routes.blueprints():
        app.register_blueprint(blueprint)
    return app
