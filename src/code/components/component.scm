;; Components
; What the users of a component depend on
(call_expression function: (identifier) @_macro (#match? @_macro "^(define(Props|Emits|Model|Slots|Expose)|withDefaults)$")) @contract
(variable_declarator value: (_) @_props (#match? @_props "^([$]props[(]|Astro[.]props( as |$))")) @contract
(export_statement (lexical_declaration "let")) @contract
(interface_declaration name: (_) @_props (#match? @_props "^(Props|Emits)$")) @contract
(type_alias_declaration name: (_) @_props (#match? @_props "^(Props|Emits)$")) @contract
(pair key: (property_identifier) @_option (#any-of? @_option "props" "emits")) @contract

; Vue's options
(pair key: (property_identifier) @name value: (object) @body (#any-of? @name "methods" "computed")) @namespace
