about: What a product does and is built from. Its domains, capabilities and elements.
ids: slug

types:
  capability: {prefix: capabilities/, about: Something that a user can do.}
  element: {prefix: elements/, about: "A library, file, service or other part of the implementation."}
  domain: {prefix: domains/, about: A lasting area of responsibility.}
  project: {about: The product as a whole.}
  document: {about: A text that describes other cards.}

predicates:
  domain:
    about: The domain that the subject belongs to.
    subject: [capability, element, any]
    object: [domain]
    inverse_label: Domain of
    sentence: "{subject} belongs to the domain {object}."
    negative: "{subject} does not belong to the domain {object}."
  domains:
    subject: [project, any]
    object: [domain]
    many: true
    extracted: false
    inverse_label: Listed by
    sentence: "{subject} has the domain {object}."
  capabilities:
    subject: [domain, any]
    object: [capability]
    many: true
    extracted: false
    inverse_label: Listed by
    sentence: "{subject} has the capability {object}."
  elements:
    about: The object is a part that implements the subject.
    subject: [capability, any]
    object: [element]
    many: true
    inverse_label: Implements
    sentence: "{subject} is built with {object}."
    negative: "{subject} is not built with {object}."
  contains:
    about: The object is inside the subject.
    subject: [any]
    object: [any]
    many: true
    inverse_label: Contained in
    negative: "{subject} does not contain {object}."
  dependencies:
    about: The subject needs the object in order to work.
    subject: [any]
    object: [element, any]
    many: true
    label: Depends on
    inverse_label: Needed by
    sentence: "{subject} depends on {object}."
    negative: "{subject} does not depend on {object}."
  relates:
    about: The two belong together in some other way.
    subject: [any]
    object: [any]
    many: true
    label: Related to
    inverse_label: Related to
    sentence: "{subject} is related to {object}."
    negative: "{subject} is not related to {object}."
  describes:
    about: The subject is a document about the object.
    subject: [document, any]
    object: [any]
    many: true
    inverse_label: Described in
    negative: "{subject} does not describe {object}."
  broader:
    about: The subject is a kind of the object.
    subject: [any]
    object: [any]
    many: true
    label: A kind of
    inverse_label: Narrower
    sentence: "{subject} is a kind of {object}."
    negative: "{subject} is not a kind of {object}."
  description:
    about: What the subject is or lets a user do.
    asked_as: ["what is?", "do?", describe]
    sentence: "{subject}: {object}."
    negative: "It is not so of {subject}: {object}."
  detail:
    about: More about a card that already has a description.
    many: true
    sentence: "More on {subject}: {object}."
    negative: "It is not so of {subject}: {object}."
