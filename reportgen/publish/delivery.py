"""The email that carries a run's summary and PDF, or its failure."""

from email.errors import HeaderParseError
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, getaddresses, make_msgid
from html import escape

from reportgen.document.appearance import Appearance
from reportgen.document.assembly import title_of
from reportgen.document.index import index_text
from reportgen.document.text import plain
from reportgen.document.wording import Wording
from reportgen.errors import ConfigError, GateError, OutputError, ReportgenError
from reportgen.publish.publication import Publication
from reportgen.publish.smtp import SmtpServer
from reportgen.settings.email import Email
from reportgen.settings.secrets import Secrets
from reportgen.writers.html import summary_for_mail
from reportgen.writers.plain_text import summary_text

_ATTACHED_BYTES = 15_000_000  # encoded, about the 20 MB that most servers accept
_SUBMISSION_PORT, _TLS_PORT = 587, 465


class Mailer:
    def __init__(self, settings: Email, title: str, appearance: Appearance) -> None:
        """Reads the environment at once, so that a missing variable shows before any work."""
        self._settings, self._title, self._locale = settings, title, appearance.locale()
        self._appearance = appearance
        self._secrets = secrets = Secrets("email")
        self._to = [found for text in settings.to for found in self._addresses("to", text)]
        self._from = self._addresses("from", settings.sender)[0]
        port = secrets.expand(
            settings.port or str(_TLS_PORT if settings.tls == "implicit" else _SUBMISSION_PORT)
        )
        if not (port.isdecimal() and 0 < int(port) < 65_536):
            raise ConfigError("email.port must be a number from 1 to 65535.")
        self._server = SmtpServer(
            secrets.expand(settings.host),
            int(port),
            settings.tls or ("implicit" if int(port) == _TLS_PORT else "starttls"),
            settings.timeout,
            [secrets.expand(text) for text in (settings.user, settings.password) if text],
        )

    def _addresses(self, key: str, text: str) -> list[Address]:
        expanded = self._secrets.expand(text)
        try:
            if not expanded.isprintable():
                raise ValueError
            found = [Address(name, addr_spec=address) for name, address in getaddresses([expanded])]
            return [found[0], *found[1:]]
        except (ValueError, IndexError, HeaderParseError):
            raise ConfigError(
                f"email.{key}: {text} is not an address. Write it as name@example.com."
            ) from None

    def send(self, publication: Publication) -> None:
        analysis, groups, files = publication.analysis, publication.groups, publication.files
        trouble = publication.error()
        if trouble is None and self._settings.when == "failure":
            return
        t, message = self._locale, EmailMessage()
        wording = Wording(analysis, self._appearance) if analysis else None
        title = title_of(wording) if wording else self._title
        # A run's own copy of the index has the same content as the latest one.
        distinct = [f for f in files if not (groups and f.stem.endswith("-index"))]
        attached = [f for f in distinct if f.suffix == ".pdf"] or [
            f for f in distinct if f.suffix == ".html"
        ]
        fits = sum(file.stat().st_size for file in attached) <= _ATTACHED_BYTES
        unattached = "" if fits else plain(t("email.not_attached"))
        notes = "\n\n".join(filter(None, [publication.troubles_without_rows(t), unattached]))
        body = (
            summary_text(wording) if wording else index_text(groups, publication.across, t, notes)
        )
        message.set_content("\n\n".join(filter(None, [notes, body])))
        if wording:
            lead = f'<p style="white-space: pre-line"><b>{escape(notes)}</b></p>' if notes else ""
            html, pictures = summary_for_mail(wording)
            message.add_alternative(lead + html, subtype="html")
            page = message.get_body(("html",))
            assert isinstance(page, EmailMessage)
            for name, picture in pictures.items():
                page.add_related(picture, "image", "png", cid=f"<{name}>")
        for file in attached if fits else ():
            kind = ("application", "pdf") if file.suffix == ".pdf" else ("text", "html")
            message.add_attachment(file.read_bytes(), *kind, filename=file.name)
        subject = (
            t("email.gate" if isinstance(trouble, GateError) else "email.failed", title=title)
            if trouble
            else title
        )
        self._deliver(message, plain(subject))

    def send_failure(self, error: Exception) -> None:
        """If this fails too, the run's own error stays the one that is raised, and says so."""
        message = EmailMessage()
        cause = error.without_rows() if isinstance(error, ReportgenError) else type(error).__name__
        message.set_content(f"{plain(self._locale('email.failure'))}\n\n{cause}\n")
        try:
            self._deliver(message, plain(self._locale("email.failed", title=self._title)))
        except OutputError as undelivered:
            error.args = (f"{error}\n{undelivered}",)

    def _deliver(self, message: EmailMessage, subject: str) -> None:
        # An encoded word in a title would be decoded, line breaks and all, as the header is set.
        message["Subject"] = subject.replace("=?", "= ?")
        message["From"], message["To"] = self._from, self._to
        message["Date"], message["Message-ID"] = (
            formatdate(usegmt=True),
            make_msgid(domain=self._from.domain),
        )
        try:
            self._server.send(message)
        except OutputError as error:
            raise OutputError(self._secrets.hide(str(error))) from None
