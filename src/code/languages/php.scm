; Scopes
[(anonymous_function) (arrow_function)] @scope.function

; Definitions
(function_definition name: (_) @name parameters: (_) @parameters return_type: (_)? @annotation body: (_) @body) @function
(class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @class
(trait_declaration name: (_) @name body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(anonymous_class "class" @name body: (_) @body) @class
(_ name: (name) @name [(base_clause (_) @base) (class_interface_clause (_) @base)])
(anonymous_class "class" @name [(base_clause (_) @base) (class_interface_clause (_) @base)])
; Rules such as `insteadof` count as a trait that cannot be seen, so that nothing is certain behind them.
(_ name: (name) @name body: (_ (use_declaration (_) @mixin)))
(method_declaration name: (_) @name parameters: (_) @parameters return_type: (_)? @annotation body: (_)? @body) @method
(method_declaration name: (_) @name (#eq? @name "__construct")) @constructor
(const_element . (name) @name "=" @body) @constant

; A function under `if (!function_exists(…))` may give way to another, and an attribute may route a method's calls.
(if_statement body: (_ (function_definition name: (_) @name) @wrapped))
(method_declaration attributes: (_) @wrapped name: (_) @name)

; Fields and variables
(property_declaration type: (_)? @annotation (property_element name: (_) @name) @field)
(enum_case name: (_) @name) @field
(property_promotion_parameter type: (_)? @annotation name: (variable_name) @name @shared) @variable
(simple_parameter type: (_)? @annotation name: (_) @name) @variable
(variadic_parameter name: (_) @name) @variable
(catch_clause type: (_) @annotation name: (_) @name @variable)
(assignment_expression left: (variable_name) @name right: (_) @value (#not-eq? @value "null")) @variable
(assignment_expression
  left: (member_access_expression object: (variable_name) @_this name: (name) @name @hoisted) right: (_) @value
  (#eq? @_this "$this") (#not-eq? @value "null")) @field
(foreach_statement "as" . [(variable_name) @name @variable (pair (variable_name) @name @variable)])
(list_literal (variable_name) @name @variable)

; Types in doc comments
((comment) @annotation . (property_declaration !type (property_element name: (_) @name)) (#match? @annotation "@var"))
((comment) @annotation . (method_declaration name: (_) @name !return_type) (#match? @annotation "@return"))

; Imports
(namespace_definition name: (_) @package)
(namespace_use_declaration) @skip
(namespace_use_clause . [(name) @name (qualified_name (name) @name)] !alias) @import @value @statement
(namespace_use_clause alias: (_) @name) @import @value @statement

; Words that use nothing
(namespace_name (name) @label)
(argument name: (_) @label)
(member_access_expression name: (name) @label)
(nullsafe_member_access_expression name: (name) @label)
(try_statement (catch_clause)) @guard

;; Only for files that match: function\s+__call
; From outside, a call of a hidden method goes to `__call`.
(method_declaration (visibility_modifier) @wrapped name: (_) @name (#not-eq? @wrapped "public"))
