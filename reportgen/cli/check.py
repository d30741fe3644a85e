"""reportgen check"""

from reportgen.cli.console import ConfigPath, DataPath, Debug, Params, exit_codes, parse_params, say


def check(
    config: ConfigPath, data: DataPath = None, param: Params = None, debug: Debug = False
) -> None:
    """Validate the config, and the data against it. Writes and sends nothing."""
    with exit_codes(debug):
        from reportgen.publish.request import dry_run, job_of

        for line in dry_run(job_of(config, data, parse_params(param))):
            say(line)
        say(f"{config} is ready to run.")
