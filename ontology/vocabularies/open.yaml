about: Anything at all. Untyped things, with any verb and any attribute.
ids: name
contexts: exact
any_verb: true

types:
  entity: {about: Anything that has a name.}

predicates:
  IS: &verb
    about: The subject is a kind or an instance of the object.
    object: [any, value]
    many: true
    negative: "{subject} is not {object}."
  CONTAINS:
    <<: *verb
    about: The object is a part or member of the subject.
    negative: "{subject} does not contain {object}."
  USES:
    <<: *verb
    about: The subject makes use of the object.
    negative: "{subject} does not use {object}."
  NEEDS:
    <<: *verb
    about: The subject requires the object, or it is an open task.
    negative: "{subject} does not need {object}."
  CAUSE:
    <<: *verb
    about: The subject brings about the object.
    sentence: "{subject} causes {object}."
    negative: "{subject} does not cause {object}."
  FIX:
    <<: *verb
    about: The subject resolves the object.
    sentence: "{subject} fixes {object}."
    negative: "{subject} does not fix {object}."
  PRECEDES:
    <<: *verb
    about: The subject comes before the object.
    negative: "{subject} does not precede {object}."
  VS:
    <<: *verb
    about: The two are alternatives.
    sentence: "{subject} is weighed against {object}."
    negative: "{subject} is not weighed against {object}."
