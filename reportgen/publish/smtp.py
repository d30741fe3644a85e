"""Handing a message to an SMTP server."""

import base64
import os
import smtplib
import ssl
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.message import EmailMessage

from reportgen.errors import OutputError, listing

_CHALLENGE, _ACCEPTED = 334, 235


@dataclass(frozen=True)
class SmtpServer:
    host: str
    port: int
    tls: str
    timeout: float
    login: Sequence[str] = field(repr=False)  # the user and the password, or nothing

    def send(self, message: EmailMessage) -> None:
        try:
            with closing(self._connected()) as server:
                if self.tls == "starttls":
                    server.starttls(context=ssl.create_default_context())
                if self.login:
                    _log_in(server, *self.login)
                refused = server.send_message(message)
                with suppress(OSError):  # the message is accepted, however the server parts
                    server.quit()
        except (OSError, UnicodeError) as error:
            raise OutputError(f"The email was not delivered: {_cause(error)}") from None
        if refused:
            recipients = [address.addr_spec for address in message["To"].addresses]
            reached = [address for address in recipients if address not in refused]
            raise OutputError(
                f"The email was sent to {listing(reached)}, but the server refused "
                f"{listing(list(refused))}. Check email.to."
            )

    def _connected(self) -> smtplib.SMTP:
        if self.tls == "implicit":
            context = ssl.create_default_context()
            return smtplib.SMTP_SSL(self.host, self.port, timeout=self.timeout, context=context)
        return smtplib.SMTP(self.host, self.port, timeout=self.timeout)


def _log_in(server: smtplib.SMTP, user: str, password: str) -> None:
    """smtplib sends only ASCII, where the protocol takes UTF-8."""
    if (user + password).isascii():
        server.login(user, password)
        return
    server.ehlo_or_helo_if_needed()
    if "PLAIN" in server.esmtp_features.get("auth", "").upper().split():
        mechanism, answers = "PLAIN", [f"\0{user}\0{password}"]
    else:
        mechanism, answers = "LOGIN", [user, password]
    code, reply = server.docmd("AUTH", mechanism)
    for answer in answers:
        if code == _CHALLENGE:
            code, reply = server.docmd(base64.b64encode(os.fsencode(answer)).decode())
    if code != _ACCEPTED:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _cause(error: Exception) -> str:
    """A server's own words are left out, since they may repeat a credential in another encoding."""
    if isinstance(error, UnicodeError):  # its text would show a character of the value
        return "email.host, or an address, has a character that the server can't be sent."
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return f"the server refused {', '.join(error.recipients)}. Check email.to."
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return "the server refused the login. Check email.user and email.password."
    if isinstance(error, smtplib.SMTPNotSupportedError):
        return (
            f"{error} Check email.port; email.tls: none allows a trusted relay without encryption."
        )
    if isinstance(error, smtplib.SMTPResponseException):
        return f"the server answered with code {error.smtp_code}. Check email.from and email.to."
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"the server's certificate is not trusted ({error.verify_message}). "
            "SSL_CERT_FILE can name a private authority."
        )
    return f"{getattr(error, 'strerror', None) or error}. Check email.host and email.port."
