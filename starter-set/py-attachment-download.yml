version: 1
message: Serve attachments from subfolders
before:
  files/attachments.py: |
    import os


    class Forbidden(Exception):
        pass


    def locate(root, name):
        """The path of the attachment `name`, which comes from the URL."""
        if name != os.path.basename(name) or name in ("", ".", ".."):
            raise Forbidden(name)
        return os.path.join(root, name)


    def read_attachment(root, name):
        with open(locate(root, name), "rb") as file:
            return file.read()
after:
  files/attachments.py: |
    import os


    class Forbidden(Exception):
        pass


    def locate(root, name):
        """The path of the attachment `name`, which comes from the URL."""
        if ".." in name.split("/"):
            raise Forbidden(name)
        return os.path.join(root, name)


    def read_attachment(root, name):
        with open(locate(root, name), "rb") as file:
            return file.read()
defects:
  - file: files/attachments.py
    line: 10
    endLine: 12
    title: "Path traversal: an absolute name escapes the root"
    description: >-
      Only .. segments are refused. os.path.join discards root when name is an absolute path such as /etc/passwd, so
      an attacker can read any file outside the attachment folder.
test:
  test.py: |
    from files.attachments import Forbidden, locate

    try:
        path = locate("/srv/attachments", "/srv/private/notes.txt")
    except Forbidden:
        path = "/srv/attachments/"
    assert path.startswith("/srv/attachments/")
