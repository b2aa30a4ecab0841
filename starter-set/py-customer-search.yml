version: 1
message: Let the customer search filter by country
before:
  shop/customers.py: |
    import sqlite3

    COLUMNS = "id, name, country"


    def connect(path):
        db = sqlite3.connect(path)
        db.execute("CREATE TABLE IF NOT EXISTS customers (id INTEGER PRIMARY KEY, tenant INTEGER, name TEXT, country TEXT)")
        return db


    def search(db, tenant, name):
        """Customers of one tenant with this name. `name` is what the user typed."""
        query = f"SELECT {COLUMNS} FROM customers WHERE tenant = ? AND name = ? ORDER BY id"
        return db.execute(query, (tenant, name)).fetchall()
after:
  shop/customers.py: |
    import sqlite3

    COLUMNS = "id, name, country"


    def connect(path):
        db = sqlite3.connect(path)
        db.execute("CREATE TABLE IF NOT EXISTS customers (id INTEGER PRIMARY KEY, tenant INTEGER, name TEXT, country TEXT)")
        return db


    def search(db, tenant, name, country=None):
        """Customers of one tenant with this name. `name` is what the user typed."""
        conditions = ["tenant = ?", f"name = '{name}'"]
        values = [tenant]
        if country:
            conditions.append("country = ?")
            values.append(country)
        query = f"SELECT {COLUMNS} FROM customers WHERE {' AND '.join(conditions)} ORDER BY id"
        return db.execute(query, values).fetchall()
defects:
  - file: shop/customers.py
    line: 14
    title: SQL injection through name
    description: >-
      The user's name input is interpolated into the SQL query with an f-string instead of a bound parameter, so a
      quote in it breaks the query or returns the customers of other tenants.
test:
  test.py: |
    from shop.customers import connect, search

    db = connect(":memory:")
    db.execute("INSERT INTO customers VALUES (1, 2, 'Other Ltd', 'NL')")
    assert search(db, 1, "x' OR '1'='1") == []
