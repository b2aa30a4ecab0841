version: 1
message: Simplify header building and send a request id
before:
  client/headers.py: |
    USER_AGENT = "inventory-client/2.3"


    def build_headers(token=None, extra=None):
        """Headers for one request. Without a token, the request is anonymous."""
        headers = dict(extra or {})
        headers.setdefault("User-Agent", USER_AGENT)
        if token:
            headers["Authorization"] = f"Bearer {token}"
        return headers


    def get(session, url, token=None):
        return session.get(url, headers=build_headers(token), timeout=10)
after:
  client/headers.py: |
    import uuid

    USER_AGENT = "inventory-client/2.3"


    def build_headers(token=None, headers={}):
        """Headers for one request. Without a token, the request is anonymous."""
        headers.setdefault("User-Agent", USER_AGENT)
        headers["X-Request-Id"] = str(uuid.uuid4())
        if token:
            headers["Authorization"] = f"Bearer {token}"
        return headers


    def get(session, url, token=None):
        return session.get(url, headers=build_headers(token), timeout=10)
defects:
  - file: client/headers.py
    line: 6
    title: The mutable default argument leaks the Authorization token between calls
    description: >-
      The default headers dict is shared by all calls and mutated, so a bearer token from one request persists and
      is sent with later anonymous requests.
test:
  test.py: |
    from client.headers import build_headers

    build_headers("token-of-one-user")
    assert "Authorization" not in build_headers()
