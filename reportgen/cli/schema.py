"""reportgen schema"""

import json

import typer


def schema() -> None:
    """Print the config's JSON Schema, for editors."""
    from reportgen.config.json_schema import json_schema

    typer.echo(json.dumps(json_schema(), indent=2))
