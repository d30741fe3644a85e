import os
import uuid

import duckdb
import pytest
import sqlalchemy
from helpers import assert_same, command, model, needs_postgres, simulated, write_job
from hypothesis import given
from hypothesis import strategies as st

import reportgen
from reportgen import ConfigError, DataError
from reportgen.sources.sql_statement import one_select, quoting_of

TABLE = simulated(60)


def url_of(driver, folder):
    if driver == "sqlite":
        return f"sqlite:///{folder}/my data.db"
    if driver == "pymysql":
        return os.environ["REPORTGEN_TEST_MYSQL"]
    url = os.environ["REPORTGEN_TEST_POSTGRES"]
    return url.replace("postgresql:", "postgresql+pg8000:") if driver == "pg8000" else url


needs_mysql = pytest.mark.skipif(
    "REPORTGEN_TEST_MYSQL" not in os.environ, reason="REPORTGEN_TEST_MYSQL is not set"
)
POSTGRES = [pytest.param(driver, marks=needs_postgres) for driver in ("psycopg", "pg8000")]
MYSQL = [pytest.param("pymysql", marks=needs_mysql)]


@pytest.fixture(params=["sqlite", *POSTGRES, *MYSQL])
def database(request, tmp_path, monkeypatch):
    """A table's name, and a function that counts its rows."""
    url = url_of(request.param, tmp_path)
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


@pytest.mark.parametrize("database", POSTGRES, indirect=True)
def test_postgresqls_casts_and_quotes(database):
    query = (
        "select *, $$it's; :no$$ as a, $q$ $$ into $q$ as b, E'\\';:no' as c /* /* ' */ ; */ "
        f"from {database[0]} where x > :least::numeric and t::text like '%'; -- :no"
    )
    found = queried(query, params={"least": 9.5})
    assert found["fit"]["n"] == (TABLE.x > 9.5).sum()


@pytest.mark.parametrize("database", MYSQL, indirect=True)
def test_mysqls_comments_and_quotes(database):
    query = (
        "select *, 'it\\'s; :no' as `a'; into` # don't; :no\n"
        f"from {database[0]} where x > 1--:least"
    )
    assert queried(query, params={"least": 8.5})["fit"]["n"] == (TABLE.x > 9.5).sum()


@pytest.mark.parametrize("database", MYSQL, indirect=True)
def test_the_servers_own_mode_decides_where_text_ends(database, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE", os.environ["DATABASE"] + "?sql_mode=NO_BACKSLASH_ESCAPES")
    with pytest.raises(ConfigError, match="has INTO"):
        queried(f"select 'a\\' into outfile \"{tmp_path}/out\" -- '")


@pytest.mark.parametrize(
    ("backend", "query"),
    [
        ("mysql", "select * from t into outfile 'f'"),
        ("mysql", "select 1e0INTO/**/DUMPFILE 'f'"),
        ("mysql", "select 1 /*!50000 into outfile 'f' */"),
        ("mariadb", "select 1 /*M! into outfile 'f' */"),
        ("mysql", "select 1 # '\n; delete from t # '"),
        ("mysql", "select 1--1 into outfile 'f'"),
        ("mysql", "select '\\'' into outfile 'f' -- '"),
        ("postgresql", "select $$'$$; delete from t; -- '"),
        ("postgresql", "select 1 /* /* */ ' */; delete from t -- '"),
        ("postgresql", "select 1 as a$$; delete from t -- $$"),
        ("postgresql", "select 1 -- a\r; delete from t"),
        ("mssql", "select [it's] into copy from t -- '"),
        ("oracle", "select q'[']' from t; delete from t -- '"),
    ],
)
def test_no_quote_or_comment_hides_a_write(backend, query):
    with pytest.raises(ConfigError, match="only reads"):
        one_select(query, quoting_of(backend))


@given(st.text("ab:;'$\"-/*#% \n"))
def test_quoted_text_reaches_the_database_as_it_was_written(text):
    literal = "'" + text.replace("'", "''") + "'"
    statement = sqlalchemy.text(one_select(f"select {literal};", quoting_of("sqlite")))
    with sqlalchemy.create_engine("sqlite://", poolclass=sqlalchemy.NullPool).connect() as opened:
        assert opened.execute(statement).scalar() == text


@pytest.mark.parametrize("url", ["duckdb:///{}", "sqlite:///{}", "sqlite:///file:{}?uri=true"])
def test_a_mistyped_path_makes_no_file(url, tmp_path):
    source = {"url": url.format(tmp_path / "sales.db"), "query": "select 1"}
    with pytest.raises(DataError, match="Couldn't connect"):
        model(None, "y ~ x", source=source)
    assert list(tmp_path.iterdir()) == []


def test_a_duckdb_file_beside_the_config(tmp_path):
    with duckdb.connect(tmp_path / "sales.db") as made:
        made.from_df(TABLE).create("sales")
    data = {"url": "duckdb:///sales.db", "query": "select * from sales where t >= :first::int"}
    job = write_job(tmp_path, None, data=data, params={"first": 10})
    assert reportgen.analyze(job).data.rows_used == 50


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
