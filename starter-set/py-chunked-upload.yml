version: 1
message: Stream the upload's checksum instead of reading the whole file
before:
  storage/checksum.py: |
    import hashlib


    def checksum(file):
        """The SHA-256 of a seekable binary file. Its position is left as it was."""
        position = file.tell()
        file.seek(0)
        digest = hashlib.sha256(file.read())
        file.seek(position)
        return digest.hexdigest()
after:
  storage/checksum.py: |
    import hashlib

    CHUNK_BYTES = 1024 * 1024


    def checksum(file):
        """The SHA-256 of a seekable binary file. Its position is left as it was."""
        position = file.tell()
        digest = hashlib.sha256()
        try:
            file.seek(0)
            for chunk in iter(lambda: file.read(CHUNK_BYTES), b""):
                digest.update(chunk)
        finally:
            file.seek(position)
        return digest.hexdigest()
defects: []
test:
  test.py: |
    import hashlib
    import io

    from storage.checksum import checksum

    for size in (0, 5, 1024 * 1024, 2_500_000):
        file = io.BytesIO(b"x" * size)
        file.seek(min(size, 3))
        assert checksum(file) == hashlib.sha256(b"x" * size).hexdigest()
        assert file.tell() == min(size, 3)
