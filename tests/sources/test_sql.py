import os
import uuid

import pytest
import sqlalchemy
from helpers import assert_same, command, model, needs_postgres, simulated, write_job

import reportgen
from reportgen import ConfigError, DataError

TABLE = simulated(60)


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=needs_postgres)])
def database(request, tmp_path, monkeypatch):
    """A table's name, and a function that counts its rows."""
    url = (
        f"sqlite:///{tmp_path}/my data.db"
        if request.param == "sqlite"
        else os.environ["REPORTGEN_TEST_POSTGRES"]
    )
    monkeypatch.setenv("DATABASE", url)
    engine = sqlalchemy.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    name = f"t{uuid.uuid4().hex}"
    TABLE.to_sql(name, engine, index=False)

    def count():
        with engine.connect() as connection:
            return connection.exec_driver_sql(f"select count(*) from {name}").scalar()

    yield name, count
    engine.dispose()


def queried(query, **config):
    return model(None, "y ~ x + z", source={"url": "${DATABASE}", "query": query}, **config)


def test_a_query_with_bound_parameters(database):
    name, _ = database
    query = (
        f"select *, '12:30' as at from {name} where t >= :first and g "
        "<> :left_out -- not :this\n order by t;"
    )
    found = queried(query, params={"first": 10, "left_out": "b"})
    assert_same(found, model(TABLE.query("t >= 10 and g != 'b'"), "y ~ x + z"))


def test_a_parameter_is_never_spliced(database):
    name, count = database
    with pytest.raises(DataError, match="no rows"):
        queried(
            f"select * from {name} where g = :g", params={"g": f"a' or 1=1; delete from {name}; --"}
        )
    assert count() == 60


@pytest.mark.parametrize(
    "query",
    [
        "delete from {} returning *",
        "select * from {0}; delete from {0}",
        "with gone as (delete from {} returning *) select * from gone",
        "with one as (select 1) delete from {} returning *",
    ],
)
def test_a_query_only_reads(query, database):
    name, count = database
    with pytest.raises((ConfigError, DataError), match="only read"):
        queried(query.format(name))
    assert count() == 60


def test_a_relative_sqlite_path_follows_the_config_and_makes_no_file(tmp_path):
    job = write_job(
        tmp_path, None, data={"url": "sqlite:///sales.db", "query": "select * from sales"}
    )
    with pytest.raises(DataError, match="Couldn't connect to the database: unable to open"):
        reportgen.analyze(job)
    assert not (tmp_path / "sales.db").exists()
    TABLE.to_sql("sales", f"sqlite:///{tmp_path}/sales.db")
    assert reportgen.analyze(job).data.rows_used == 60


def test_a_literal_password_is_refused_without_being_shown(tmp_path):
    job = write_job(
        tmp_path, None, data={"url": "postgresql://me:hunter2@127.0.0.1/db", "query": "select 1"}
    )
    result = command("check", job)
    assert (result.exit_code, "hunter2" in result.output) == (2, False)
    assert "${NAME}" in result.output


@needs_postgres
def test_what_the_environment_yields_reaches_no_message_or_output(tmp_path, monkeypatch):
    url = sqlalchemy.make_url(os.environ["REPORTGEN_TEST_POSTGRES"])
    monkeypatch.setenv("WHO", "nobody_in_particular")
    monkeypatch.setenv("SECRET", "p@ss/w0rd")
    address = f"postgresql://${{WHO}}:${{SECRET}}@{url.host}:{url.port}/{url.database}"
    query = "select n as x, n % 7 as y from generate_series(1, 30) n"
    job = write_job(tmp_path, None, data={"url": address, "query": query}, models={"m": "y ~ x"})
    result = command("run", job, "--out", tmp_path / "out", "--debug")
    assert (result.exit_code, "Couldn't connect" in result.output) == (3, True)
    assert "nobody_in" not in result.output and "w0rd" not in result.output

    monkeypatch.setenv("WHO", url.username)
    assert command("run", job, "--out", tmp_path / "out", "--format", "html,r").exit_code == 0
    for file in (tmp_path / "out").iterdir():
        assert not [
            word for word in ("w0rd", "postgresql://", url.host) if word in file.read_text()
        ]
