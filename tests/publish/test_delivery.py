"""Against a real SMTP server on loopback."""

import email
import email.policy
import re
import socket
import ssl

import numpy as np
import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from helpers import command, needs_pdf, simulated, visible, write_job

PASSWORD = "s3cret pass"
ACCENTED = "sésame 密"
CURVED = simulated().assign(y=lambda t: t.y + t.x**2)


class Inbox(list):
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("gone"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.append(
            (
                envelope.rcpt_tos,
                email.message_from_bytes(envelope.content, policy=email.policy.default),
            )
        )
        return "250 OK"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def post(tmp_path, monkeypatch):
    """Runs a job against a new server, and returns the result and what arrived."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("SMTP_PASSWORD", PASSWORD)

    def authenticate(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password.decode() in (PASSWORD, ACCENTED), handled=False)

    def post(table, server="starttls", formats="json", mail=(), options=(), lacks=(), **config):
        tls = {
            "starttls": {"tls_context": context},
            "implicit": {"ssl_context": context},
            "none": {},
        }[server]
        inbox, port = Inbox(), free_port()
        controller = Controller(
            inbox,
            "127.0.0.1",
            port,
            authenticator=authenticate,
            auth_exclude_mechanism=lacks,
            **tls,
        )
        settings = {
            "to": "Finance <a@example.com>, b@example.com",
            "from": "r@example.com",
            "host": "127.0.0.1",
            "port": port,
        }
        job = write_job(tmp_path, table, email=settings | dict(mail), **config)
        controller.start()
        try:
            return command(
                "run", job, "--out", tmp_path / "out", "--format", formats, *options
            ), inbox
        finally:
            controller.stop()

    return post


@needs_pdf
def test_the_summary_is_the_body_and_the_pdf_is_attached(post, tmp_path):
    result, [(recipients, message)] = post(
        simulated(),
        formats="pdf",
        title="销售 report",
        mail={"user": "me", "password": "${SMTP_PASSWORD}"},
    )
    assert (result.exit_code, recipients, message["Subject"]) == (
        0,
        ["a@example.com", "b@example.com"],
        "销售 report",
    )
    assert (
        "higher (1.92 to 2.05) for each rise of 1 in x"
        in message.get_body(("plain",)).get_content()
    )
    (picture,) = (part for part in message.walk() if part.get_content_type() == "image/png")
    assert f'src="cid:{picture["Content-ID"][1:-1]}"' in message.get_body(("html",)).get_content()
    assert [part.get_content() for part in message.iter_attachments()] == [
        (tmp_path / "out" / "job.pdf").read_bytes()
    ]
    assert "example.com" not in (tmp_path / "out" / "job.json").read_text()


@pytest.mark.parametrize(
    "title", ["Sales\r\nBcc: x@example.com", "=?utf-8?q?Sales=0D=0ABcc:_x@example.com?="]
)
def test_a_title_cant_add_a_header(title, post):
    _, [(recipients, message)] = post(simulated(), title=title)
    assert (message["Bcc"], len(recipients)) == (None, 2)


def test_only_when_something_is_wrong(post):
    only = {"mail": {"when": "failure"}, "fail_on": ["linearity"]}
    result, inbox = post(simulated(), **only)
    assert (result.exit_code, inbox) == (0, [])
    result, [(_, message)] = post(CURVED, **only)
    assert (result.exit_code, message["Subject"].startswith("Needs attention")) == (5, True)
    result, [(_, message)] = post(simulated(3), **only)
    assert (result.exit_code, "usable rows" in message.get_content()) == (3, True)


def test_groups_make_one_message(post):
    _, [(_, message)] = post(simulated(), formats="html", by="g", models={"m": "y ~ x"})
    assert "3 reports were written" in message.get_body(("plain",)).get_content()
    assert len(list(message.iter_attachments())) == 4


@pytest.mark.parametrize("mode", ["implicit", "none"])
def test_other_kinds_of_connection_when_asked_for(mode, post):
    result, inbox = post(simulated(), server=mode, mail={"tls": mode})
    assert (result.exit_code, len(inbox)) == (0, 1)


@pytest.mark.parametrize(
    ("server", "environment", "cause"),
    [
        ("none", {}, "STARTTLS"),
        ("starttls", {"SSL_CERT_FILE": "absent.pem"}, "certificate is not trusted"),
        ("starttls", {"SMTP_PASSWORD": "wrong pass"}, "refused the login"),
    ],
)
def test_a_failed_delivery_keeps_the_report(
    server, environment, cause, post, tmp_path, monkeypatch
):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    result, inbox = post(simulated(), server, mail={"user": "me", "password": "${SMTP_PASSWORD}"})
    assert (
        result.exit_code,
        inbox,
        cause in result.output,
        " pass" in result.output.replace(" pass ", ""),
    ) == (4, [], True, False)
    assert (tmp_path / "out" / "job.json").exists()


def test_a_silent_server_times_out(post):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        result, _ = post(simulated(), mail={"port": silent.getsockname()[1], "timeout": 0.2})
    assert (result.exit_code, "timed out" in result.output) == (4, True)


@pytest.mark.parametrize(
    "mail",
    [
        {"user": "me", "password": "hunter2"},
        {"to": "a@example.com\nBcc: b@example.com"},
        {"to": "nobody"},
        {"host": "${UNSET_HOST}"},
    ],
)
def test_unsafe_or_wrong_settings_stop_the_run_at_once(mail, post, tmp_path):
    result, inbox = post(simulated(), mail=mail)
    assert (result.exit_code, inbox, "hunter2" in result.output, (tmp_path / "out").exists()) == (
        2,
        [],
        False,
        False,
    )


def text_of(message):
    return message.get_body(("plain",)).get_content()


@pytest.mark.parametrize("by", [{}, {"by": "g"}])
def test_the_message_says_what_drifted(by, post, tmp_path):
    before = simulated().assign(g="a")
    slope = np.polyfit(before.x, before.y, 1)[0]
    for table in (before, before.assign(y=before.y + 3 * (before.x - 10))):
        _, [(_, message)] = post(table, models={"m": "y ~ x"}, history="past", **by)
    move = f"x: {slope:.3f} to {slope + 3:.3f}"
    assert move in text_of(message)
    assert not by or move in visible((tmp_path / "out" / "index.html").read_text("utf-8"))


def test_when_every_group_fails_each_reason_is_given_once(post):
    _, [(_, message)] = post(simulated(), by="g", models={"m": "y ~ x"}, expect={"min_rows": 999})
    text = text_of(message)
    assert (text.count("expect.min_rows"), "No report was written." in text) == (3, True)


def test_the_index_is_attached_once(post):
    config = {"by": "g", "models": {"m": "y ~ x"}, "params": {"month": None}}
    _, [(_, message)] = post(simulated(), options=["--param=month=1"], **config)
    assert [part.get_filename() for part in message.iter_attachments()] == ["index.html"]


def test_a_missing_parameter_leaves_its_slot_in_the_subject(post):
    _, [(_, message)] = post(simulated(), title="Revenue for {month}", params={"month": None})
    assert message["Subject"] == "Failed: Revenue for {month}"


@pytest.mark.parametrize("lacks", ["PLAIN", "LOGIN"])
@pytest.mark.parametrize(("password", "code"), [(ACCENTED, 0), ("wröng", 4)])
def test_a_password_outside_ascii_works_and_is_never_shown(
    password, code, lacks, post, monkeypatch
):
    monkeypatch.setenv("SMTP_PASSWORD", password)
    login = {"user": "me", "password": "${SMTP_PASSWORD}"}
    result, inbox = post(simulated(30), mail=login, options=["-q", "--debug"], lacks=[lacks])
    assert (result.exit_code, len(inbox)) == (code, int(not code))
    assert ("refused the login" in result.output) == bool(code)
    assert not re.search("ö|xf6", result.output)


def test_mail_that_reached_some_says_who(post):
    result, [(reached, _)] = post(simulated(30), mail={"to": "a@example.com, gone@example.com"})
    assert (result.exit_code, reached, "not delivered" in result.output) == (
        4,
        ["a@example.com"],
        False,
    )
    assert "sent to a@example.com, but the server refused gone@example.com" in result.output


KEYED = simulated(40).assign(key=lambda t: "private" + t.t.astype(str), half="a")


@pytest.mark.parametrize(
    ("cell", "config", "cause"),
    [
        (7777.25, {"columns": {"x": {"max": 99}}}, "x has a value above its max of 99 in 1 row"),
        (7777.25, {"columns": {"x": {"max": 99}}, "by": "half"}, "a: data.csv: x has a value"),
        (-7777.25, {"models": {"m": "y ~ log(x)"}}, "log(x) is undefined"),
        ("7777 private", {"columns": {"x": {"type": "number"}}}, "data.csv"),
    ],
)
def test_a_failure_is_mailed_without_its_rows(cell, config, cause, post):
    table = KEYED.assign(x=KEYED.x.astype(object).mask(KEYED.t == 5, cell))
    result, [(_, message)] = post(table, id="key", **config)
    assert (result.exit_code, "private" in result.output) == (3, True)
    assert cause in text_of(message)
    parts = [part.get_content() for part in message.walk() if not part.is_multipart()]
    assert not re.search("private|7777", str(parts))


def test_a_gate_is_named_in_the_reports_language(post):
    _, [(_, message)] = post(CURVED, fail_on=["linearity"], report={"language": "zh"})
    assert message.get_body(("plain",)).get_content().startswith("本次运行需要关注：“线性")
