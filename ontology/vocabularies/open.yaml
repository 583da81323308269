about: Anything at all. Untyped things, with any verb and any attribute.
ids: name
contexts: exact
any_verb: true

types:
  entity: {about: Anything that has a name.}

predicates:
  IS: &verb {about: The subject is a kind or an instance of the object., object: [any, value], many: true}
  CONTAINS: {<<: *verb, about: The object is a part or member of the subject.}
  USES: {<<: *verb, about: The subject makes use of the object.}
  NEEDS: {<<: *verb, about: "The subject requires the object, or it is an open task."}
  CAUSE: {<<: *verb, about: The subject brings about the object., sentence: "{subject} causes {object}."}
  FIX: {<<: *verb, about: The subject resolves the object., sentence: "{subject} fixes {object}."}
  PRECEDES: {<<: *verb, about: The subject comes before the object.}
  VS: {<<: *verb, about: The two are alternatives., sentence: "{subject} is weighed against {object}."}
