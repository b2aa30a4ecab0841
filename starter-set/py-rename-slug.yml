version: 1
message: Rename make_slug to slugify and make its length limit an argument
before:
  blog/text.py: |
    import re
    import unicodedata


    def make_slug(title):
        plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
        slug = re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")
        return slug[:60].rstrip("-")
  blog/posts.py: |
    from blog.text import make_slug


    def post_url(post_id, title):
        slug = make_slug(title)
        return f"/posts/{post_id}/{slug}" if slug else f"/posts/{post_id}"
after:
  blog/text.py: |
    import re
    import unicodedata


    def slugify(title, *, max_length=60):
        plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
        slug = re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")
        return slug[:max_length].rstrip("-")
  blog/posts.py: |
    from blog.text import slugify


    def post_url(post_id, title):
        slug = slugify(title)
        return f"/posts/{post_id}/{slug}" if slug else f"/posts/{post_id}"
defects: []
test:
  test.py: |
    from blog.posts import post_url

    assert post_url(7, "Crème brûlée, twice!") == "/posts/7/creme-brulee-twice"
    assert post_url(8, "???") == "/posts/8"
    assert len(post_url(9, "a" * 100)) == len("/posts/9/") + 60
