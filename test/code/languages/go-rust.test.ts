import { test } from "vitest";
import { expectMarkedCallers } from "../support.ts";

test("Go: follows modules, packages, receivers, embedding and interfaces", () =>
  expectMarkedCallers(
    {
      "go.mod": "module example.com/shop/v2\n",
      "cart/types.go": `package cart
type Cart struct { items []int }
func New() (*Cart, error) { return nil, nil }
`,
      "cart/cart.go": `package cart
const Limit = "OLD"
func Total(a int) string { return "OLD" }
func (c *Cart) Get(key string) string { return "OLD" }
`,
      "cart/other.go": `package cart
func (c Cart) first(Total func()) {
	c.Get("a") // <- Cart.Get
	Total()
}
func second() {
	Total := Total(1) // <- Total
	use(Total)
}
`,
      "other/other.go": "package other\nfunc Total() {}\nfunc use() { Total() }\n",
      "main.go": `package main
import (
	"net/http"
	"example.com/shop/v2/cart"
	c2 "example.com/shop/v2/cart"
	"example.com/shop/v2/other"
)
type Getter interface { Get(key string) string }
type App struct { *cart.Cart; spare cart.Cart }
func run(app App, getter Getter, header http.Header) {
	cart.Total(c2.Limit) // <- Total Limit
	other.Total()
	made, err := cart.New()
	made.Get("a") // <- Cart.Get
	app.Get("a") // <- Cart.Get
	app.spare.Get("a") // <- Cart.Get
	getter.Get("a") // <- Cart.Get
	header.Get("a")
	http.Get("a")
}
`,
    },
    ["Limit", "Total", "Cart.Get"],
  ));

test("Rust: follows modules, use trees, crates, impl blocks and macros", () =>
  expectMarkedCallers(
    {
      "core/Cargo.toml": '[package]\nname = "shop-core"\n',
      "core/src/lib.rs": "pub mod cart;\nmod admin;\npub use cart::{total as grand_total, Cart};\n",
      "core/src/cart.rs": `pub fn total(a: u8) -> &str { "OLD" }
pub struct Cart { get: u8 }
pub trait Source { fn get(&self) -> &str; }
impl Cart {
    pub fn new() -> Result<Self, Error> { todo!("OLD") }
}
impl Source for Cart {
    fn get(&self) -> &str { "OLD" }
}
mod tests {
    use super::*;
    fn check() {
        assert_eq!(total(1), 2); // <- total
    }
}
`,
      "core/src/admin/mod.rs": `use crate::{cart::{self, Cart, Source}, other::total};
fn run(given: &Cart, source: Box<dyn Source>, map: HashMap<u8, u8>) {
    super::cart::total(1); // <- total
    cart::total(1); // <- total
    total(1);
    let made = Cart::new().unwrap(); // <- Cart.new
    made.get(); // <- Cart.get
    println!("{}", given.get()); // <- Cart.get
    source.get(); // <- Cart.get
    map.get();
    Vec::new();
}
`,
      "app/Cargo.toml": '[package]\nname = "app"\n',
      "app/src/main.rs": `use shop_core::grand_total;
fn main() {
    grand_total(1); // <- total
    shop_core::Cart::new()?.get(); // <- Cart.new Cart.get
}
`,
    },
    ["total", "Cart.new", "Cart.get"],
  ));
