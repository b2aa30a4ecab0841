version: 1
message: Parse rows lazily and log how many are imported
before:
  importer/rows.py: |
    import csv


    def parse(lines):
        return [
            {"sku": row["sku"].strip(), "quantity": int(row["quantity"])}
            for row in csv.DictReader(lines)
            if row["sku"].strip()
        ]


    def import_stock(lines, stock):
        """Adds the quantities of a delivery note to `stock`."""
        rows = parse(lines)
        for row in rows:
            stock[row["sku"]] = stock.get(row["sku"], 0) + row["quantity"]
        return stock
after:
  importer/rows.py: |
    import csv
    import logging

    log = logging.getLogger(__name__)


    def parse(lines):
        for row in csv.DictReader(lines):
            sku = row["sku"].strip()
            if sku:
                yield {"sku": sku, "quantity": int(row["quantity"])}


    def import_stock(lines, stock):
        """Adds the quantities of a delivery note to `stock`."""
        rows = parse(lines)
        log.info("Importing %d rows", sum(1 for _ in rows))
        for row in rows:
            stock[row["sku"]] = stock.get(row["sku"], 0) + row["quantity"]
        return stock
defects:
  - file: importer/rows.py
    line: 17
    title: Counting the rows exhausts the generator, so nothing is imported
    description: >-
      parse is now a generator. The sum in the log call consumes it, so the for loop that follows sees no rows and
      the stock is never updated.
test:
  test.py: |
    from importer.rows import import_stock

    assert import_stock(["sku,quantity", "mug,3", "mug,2"], {}) == {"mug": 5}
