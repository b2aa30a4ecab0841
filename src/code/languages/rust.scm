; Scopes
[(block) (closure_expression) (for_expression) (if_expression) (while_expression) (match_arm) (impl_item)] @scope

; Definitions
(function_item name: (_) @name return_type: (_)? @annotation body: (_) @body) @function
(impl_item trait: (_)? @base type: (_) @owner body: (declaration_list (function_item name: (_) @name) @method))
(trait_item body: (declaration_list (function_item name: (_) @name) @method))
(function_signature_item name: (_) @name return_type: (_)? @annotation) @method
(struct_item name: (_) @name body: (_)? @body) @class
(enum_item name: (_) @name body: (_) @body) @class
(union_item name: (_) @name body: (_) @body) @class
(trait_item name: (_) @name body: (_) @body) @class
(trait_item name: (_) @name bounds: (trait_bounds (_) @base))
(type_item name: (_) @name type: (_) @value) @type
(const_item name: (_) @name type: (_) @annotation value: (_)? @body) @constant
(static_item name: (_) @name type: (_) @annotation value: (_)? @body) @constant
(impl_item type: (_) @owner body: (declaration_list [(const_item name: (_) @name) (type_item name: (_) @name)]))
(mod_item name: (_) @name body: (_) @body) @namespace

; Fields and variables
(field_declaration name: (_) @name type: (_) @annotation) @field
(enum_variant name: (_) @name) @field
(let_declaration pattern: (identifier) @name type: (_)? @annotation value: (_)? @value) @variable
(parameter pattern: (identifier) @name type: (_) @annotation) @variable
(closure_parameters (identifier) @name @variable)
(for_expression pattern: (identifier) @name @variable)
(tuple_pattern (identifier) @name @variable (#match? @name "^[a-z_]"))
(tuple_struct_pattern "(" (identifier) @name @variable (#match? @name "^[a-z_]"))
(match_pattern (identifier) @name @variable (#match? @name "^[a-z_]"))
(ref_pattern (identifier) @name @variable)
(field_pattern [name: (shorthand_field_identifier) @name @variable pattern: (identifier) @name @variable])
(type_parameter name: (_) @name @variable)

; Imports
[(use_declaration) (attribute_item)] @skip
(mod_item name: (_) @name @source !body) @import
(use_declaration argument: (scoped_identifier name: (identifier) @name) @value @import)
(use_list [(identifier) @name (scoped_identifier name: (identifier) @name)] @value @import)
(use_as_clause path: (_) @value alias: (_) @name) @import
(scoped_use_list path: [(identifier) @name (scoped_identifier name: (identifier) @name)] @value list: (use_list (self) @import))
(use_wildcard (_) @value) @wildcard

; Words that use nothing
(macro_invocation macro: (identifier) @label)
