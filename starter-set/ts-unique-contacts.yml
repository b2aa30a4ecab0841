version: 1
message: Remove duplicate contacts in linear time
before:
  src/contacts.ts: |
    export type Contact = { email: string; name: string };

    const keyOf = (contact: Contact): string => contact.email.trim().toLowerCase();

    /** Keeps the first contact for each address, in the order given. */
    export function uniqueContacts(contacts: readonly Contact[]): Contact[] {
      return contacts.filter(
        (contact, index) => contacts.findIndex((other) => keyOf(other) === keyOf(contact)) === index,
      );
    }
after:
  src/contacts.ts: |
    export type Contact = { email: string; name: string };

    const keyOf = (contact: Contact): string => contact.email.trim().toLowerCase();

    /** Keeps the first contact for each address, in the order given. */
    export function uniqueContacts(contacts: readonly Contact[]): Contact[] {
      const byAddress = new Map<string, Contact>();
      for (const contact of contacts) {
        const key = keyOf(contact);
        if (!byAddress.has(key)) byAddress.set(key, contact);
      }
      return [...byAddress.values()];
    }
defects: []
test:
  test.ts: |
    import assert from "node:assert/strict";
    import { uniqueContacts } from "./src/contacts.ts";

    const contacts = ["b@example.com", "a@example.com", " B@example.com"].map((email, at) => ({ email, name: `${at}` }));
    assert.deepEqual(uniqueContacts(contacts), contacts.slice(0, 2));
