version: 1
message: Keep the issue time of reset tokens as a datetime
before:
  accounts/reset.py: |
    import secrets
    from dataclasses import dataclass

    LIFETIME_SECONDS = 30 * 60


    @dataclass(frozen=True)
    class ResetToken:
        value: str
        issued_at: float


    def issue(now):
        return ResetToken(secrets.token_urlsafe(32), now.timestamp())


    def accepts(token, offered, now):
        """Whether `offered` may reset the password at the time `now`."""
        if now.timestamp() - token.issued_at > LIFETIME_SECONDS:
            return False
        return secrets.compare_digest(token.value.encode(), offered.encode())
after:
  accounts/reset.py: |
    import secrets
    from dataclasses import dataclass
    from datetime import datetime

    LIFETIME_SECONDS = 30 * 60


    @dataclass(frozen=True)
    class ResetToken:
        value: str
        issued_at: datetime


    def issue(now):
        return ResetToken(secrets.token_urlsafe(32), now)


    def accepts(token, offered, now):
        """Whether `offered` may reset the password at the time `now`."""
        age = now - token.issued_at
        if age.seconds > LIFETIME_SECONDS:
            return False
        return secrets.compare_digest(token.value.encode(), offered.encode())
defects:
  - file: accounts/reset.py
    line: 21
    title: timedelta.seconds ignores days, so expired tokens are accepted again
    description: >-
      age.seconds is only the seconds component and wraps every day. A reset token that is one day and five minutes
      old passes the expiry check. It should be total_seconds().
test:
  test.py: |
    from datetime import datetime, timedelta, timezone

    from accounts.reset import accepts, issue

    start = datetime(2024, 3, 1, tzinfo=timezone.utc)
    token = issue(start)
    assert not accepts(token, token.value, start + timedelta(days=1, minutes=5))
