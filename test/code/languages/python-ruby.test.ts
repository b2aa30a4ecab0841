import { test } from "vitest";
import { expectMarkedCallers } from "../support.ts";

test("Python: follows imports, packages, annotations and inheritance", () =>
  expectMarkedCallers(
    {
      "src/shop/__init__.py": "from .cart import Cart, total as grand_total\nfrom .cart import *\n",
      "src/shop/cart.py": `LIMIT = "OLD"
def total(items):
    return "OLD"
class Cart:
    def __init__(self, owner):
        self.owner = "OLD"
    @cached
    def get(self, key):
        return "OLD"
    def first(self):
        return self.get(0)  # <- Cart.get
def load() -> "Cart": ...
`,
      "src/shop/admin/views.py": `from .. import cart
from ..cart import Cart, load, total as add
class Big(Cart):
    def __init__(self):
        super().__init__("big")  # <- Cart.__init__
        self.spare = Cart("a")  # <- Cart.__init__
    def run(self, other: Optional[Cart], third: Cart | None, options, total):
        self.spare.get(1)  # <- Cart.get
        other.get(1)  # <- Cart.get
        third.get(1)  # <- Cart.get
        load().get(1)  # <- Cart.get
        options.get(1)
        total(1)
        cart.total(total=1)  # <- total
        print("total(1)", add(1))  # <- total
`,
      "tests/test_shop.py": `import shop.cart
import shop.cart as c
from shop import grand_total, LIMIT
from decimal import total
shop.cart.total(1)  # <- total
c.total(1)  # <- total
grand_total(1)  # <- total
total(1)
print(LIMIT)  # <- LIMIT
def test_cart(cart):
    cart.get(1)  # <- Cart.get
`,
    },
    ["LIMIT", "total", "Cart.__init__", "Cart.get"],
  ));

test("Ruby: follows constants, nesting, mixins and instances", () =>
  expectMarkedCallers(
    {
      "lib/shop/cart.rb": `module Shop
  module Taxed
    def tax
      "OLD"
    end
  end
  class Cart
    include Taxed
    def initialize(owner)
      @owner = "OLD"
    end
    def self.load
      "OLD"
    end
    def empty?
      "OLD"
    end
    def total
      tax + 1 # <- Taxed.tax
    end
  end
end
`,
      "lib/shop/order.rb": `class Shop::Order < Shop::Cart
  def run(list, tax)
    @cart = Shop::Cart.new(1) # <- Cart.initialize
    @cart.empty? # <- Cart.empty?
    empty? # <- Cart.empty?
    list.empty?
    puts tax
    ::Shop::Cart.load # <- Cart.load
    YAML.load
  end
end
module Shop
  def self.start
    Cart.load # <- Cart.load
  end
end
`,
    },
    ["Taxed.tax", "Cart.initialize", "Cart.load", "Cart.empty?"],
  ));
