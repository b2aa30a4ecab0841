; Scopes
[(block) (do_block) (lambda)] @scope

; Definitions
(class name: [(constant) @name (scope_resolution scope: (_)? @qualifier name: (_) @name)] body: (_)? @body) @class
(module name: [(constant) @name (scope_resolution scope: (_)? @qualifier name: (_) @name)] body: (_)? @body) @class
(class name: [(constant) @name (scope_resolution name: (_) @name)] superclass: (superclass (_) @base))
(_
  name: [(constant) @name (scope_resolution name: (_) @name)]
  body: (body_statement (call !receiver method: (_) @_mixin arguments: (argument_list [(constant) (scope_resolution)] @base)))
  (#any-of? @_mixin "include" "extend" "prepend"))
(method name: (_) @name body: (_)? @body) @method
(singleton_method name: (_) @name body: (_)? @body) @method
(method name: (_) @name (#eq? @name "initialize")) @constructor
(assignment left: (constant) @name right: (_) @value @body) @constant

; Fields and variables
(assignment left: (instance_variable) @name @hoisted right: (_) @value) @field
(call
  !receiver method: (_) @_attribute arguments: (argument_list (simple_symbol) @name @field @hoisted)
  (#any-of? @_attribute "attr_reader" "attr_accessor"))
(assignment left: (identifier) @name right: (_) @value) @variable
(operator_assignment left: (identifier) @name right: (_) @value) @variable
(left_assignment_list (identifier) @name @variable)
(method_parameters [(identifier) @name @variable (_ name: (_) @name) @variable])
(block_parameters [(identifier) @name @variable (_ name: (_) @name) @variable])
(lambda_parameters (identifier) @name @variable)
(destructured_parameter (identifier) @name @variable)
(exception_variable (identifier) @name @variable)
(for pattern: (identifier) @name @variable)
