version: 1
message: Split a bill with divmod
before:
  billing/split.py: |
    def split_evenly(cents, people):
        """Shares that add up to `cents`. The first people pay the odd cents."""
        if people < 1:
            raise ValueError("there must be someone to pay")
        if cents < 0:
            raise ValueError("a bill cannot be negative")
        shares = [cents // people] * people
        index = 0
        while sum(shares) < cents:
            shares[index] += 1
            index += 1
        return shares
after:
  billing/split.py: |
    def split_evenly(cents, people):
        """Shares that add up to `cents`. The first people pay the odd cents."""
        if people < 1:
            raise ValueError("there must be someone to pay")
        if cents < 0:
            raise ValueError("a bill cannot be negative")
        share, odd = divmod(cents, people)
        return [share + 1] * odd + [share] * (people - odd)
defects: []
test:
  test.py: |
    from billing.split import split_evenly

    assert split_evenly(100, 3) == [34, 33, 33]
    for cents in range(50):
        for people in range(1, 8):
            shares = split_evenly(cents, people)
            assert len(shares) == people and sum(shares) == cents
