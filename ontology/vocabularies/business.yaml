about: How a company works. Its teams, tools, metrics, handoffs and decisions.
ids: token

types:
  role:
    prefix: r-
    about: "A team or a position, never a named person."
    asked_as: [team, department, group, function, org, unit, squad, position]
  business:
    prefix: biz-
    about: A company or a whole line of business.
    asked_as: [team, company, unit, division]
  production-system:
    prefix: ps-
    about: People and tools that together turn inputs into outputs.
    asked_as: [team, unit]
  artifact:
    prefix: a-
    about: "Something that is made or handed over: a report, a lead, an invoice."
    asked_as: [report, document, doc, deliverable, deck, dashboard, file, paperwork, form, sheet]
  tool:
    prefix: t-
    about: Software or a place where records are kept.
    asked_as: [system, software, app, application, platform, tooling, tech, database]
  metric:
    prefix: m-
    about: Something that is measured.
    asked_as: [kpi, rate, score, ratio, indicator, number, okr, time]
  state:
    prefix: st-
    about: A status or a lifecycle.
    asked_as: [status]
  process:
    prefix: p-
    about: Recurring work or a recurring meeting.
    asked_as: [workflow, procedure, meeting, call, sync, review, routine, flow, ritual]
  interface:
    prefix: if-
    about: A handoff from one unit to another.
  decision:
    prefix: d-
    about: "Something decided, a policy or a regulation."
    asked_as: [policy, rule, regulation, standard, guideline, law]
  term:
    prefix: tm-
    about: A word with an agreed meaning.
    asked_as: [word]
  open-item:
    prefix: oi-
    about: "A task or an open question from a meeting. It lasts only until it is closed."
    asked_as: [open item, action item, action]

groups:
  unit: [role, business, production-system]

predicates:
  owner:
    about: The object is accountable for the subject.
    subject: [process, any]
    object: [unit]
    sentence: "{subject} is owned by {object}."
    negative: "{subject} is not owned by {object}."
    inverse_label: Owner of
    asked_as: ["belong?", responsibility of, sit with, "contact?", "go to person?"]
  source-of-truth:
    about: The tool in which the subject authoritatively lives.
    subject: [metric, state, artifact]
    object: [tool]
    high_risk: true
    sentence: The source of truth for {subject} is {object}.
    negative: The source of truth for {subject} is not {object}.
    inverse_label: Source of truth for
    asked_as: [system of record, master, authoritative, canonical, official, golden, trust, live, stored, store,
      kept, keep, come from, look up, pull, "track?", "where?", "hold?", "record?", "look?", "find?", "check?",
      "see?", "log?", "sit?", "home?", "report?", "get?"]
  definition:
    about: What the subject means.
    subject: [term, any]
    sentence: "{subject} means: {object}."
    negative: "{subject} does not mean: {object}."
    asked_as: ["what is?"]
  formula:
    about: How the subject is calculated.
    subject: [metric, term]
    sentence: "{subject} is calculated as: {object}."
    negative: "{subject} is not calculated as: {object}."
    asked_as: ["what is?", "how?", "measure?", "define?", "definition?", "mean?", "count?"]
  target:
    about: The value that the subject should reach.
    subject: [metric, any]
    sentence: The target for {subject} is {object}.
    negative: The target for {subject} is not {object}.
    asked_as: [need to be, have to be, "should?", "high?", "low?", "expect?", "want?", "good?", "acceptable?"]
  unit:
    about: What the subject is counted in.
    subject: [metric, term]
    asked_as: [unit of measure, measured in, counted in, expressed in]
  cadence:
    about: How often the subject happens or comes out.
    subject: [process, any]
    asked_as: [many times, how often, what time, what day, "update?", "refresh?",
      "when?", "happen?", "take place?", "meet?", "weekly?", "monthly?", "daily?",
      "quarterly?", "come out?"]
  decision:
    about: What was decided. The subject is a short title for the decision.
    subject: [decision]
    label: Decided
    sentence: "Decided: {object}."
    negative: "Not decided: {object}."
    asked_as: ["what is?", "say?", "detail?", "require?"]
  task:
    about: What is to be done. The subject is a short title for it, which may also have an owner and a due date.
    subject: [open-item]
    label: To do
    sentence: "To do: {object}."
    negative: "Not to do: {object}."
    asked_as: [todo, to do list]
  question:
    about: What was left open. The subject is a short title for it.
    subject: [open-item]
    label: Open question
    sentence: "Open question: {object}."
    negative: "Not an open question: {object}."
    asked_as: [unresolved, unanswered, left open]
  due:
    about: When an open item is to be finished.
    subject: [open-item]
    sentence: "{subject} is due: {object}."
    negative: "{subject} is not due: {object}."
    asked_as: [deadline, "when?"]
  states:
    about: One stage that the subject moves through.
    subject: [artifact, state, process]
    many: true
    label: Stages
    sentence: "{subject} has the stage {object}."
    negative: "{subject} has no stage {object}."
    asked_as: ["status?"]
  values:
    about: One of the few values that the subject can take, such as a loss reason.
    subject: [term, any]
    many: true
    extracted: false
    sentence: "{subject} can be {object}."
    negative: "{subject} cannot be {object}."
    asked_as: [value, option]
  supplies-to:
    about: The subject hands work over to the object.
    # Card folders also write it on the interface card itself.
    subject: [unit, interface]
    object: [unit]
    many: true
    label: Supplies
    inverse_label: Supplied by
    sentence: "{subject} supplies {object}."
    negative: "{subject} does not supply {object}."
    asked_as: ["go to?", "flow?"]
    inverse_asked_as: [receive, get, take over, pick up, downstream, recipient, "take?", "customer?", "after?"]
  produces:
    about: The subject makes the object.
    subject: [unit, process]
    object: [artifact]
    many: true
    inverse_label: Produced by
    negative: "{subject} does not produce {object}."
    asked_as: [come out of, "come from?", "give?"]
  consumes:
    about: The subject uses or relies on the object.
    subject: [unit, process]
    object: [artifact, tool]
    many: true
    label: Uses
    inverse_label: Used by
    sentence: "{subject} uses {object}."
    negative: "{subject} does not use {object}."
    asked_as: ["need?"]
  part-of:
    about: The subject belongs to the larger object.
    subject: [unit]
    object: [unit]
    acyclic: true
    inverse_label: Made up of
    sentence: "{subject} is part of {object}."
    negative: "{subject} is not part of {object}."
    asked_as: [belong, report to, report into, report up, roll up, make up, under, within, sub, subteam, "sit?", "inside?",
      "in?", "where?"]
    inverse_asked_as: [parent, include, contain, consist, comprise, above]
  owns:
    about: A whole business holds the object. For who is accountable, use owner.
    subject: [business]
    object: [tool, production-system]
    many: true
    inverse_label: Held by
    negative: "{subject} does not own {object}."
    asked_as: ["hold?"]
  measured-by:
    about: The subject is judged by the object.
    subject: [unit, process, artifact, state]
    object: [metric]
    many: true
    inverse_label: Measures
    sentence: "{subject} is measured by {object}."
    negative: "{subject} is not measured by {object}."
    asked_as: ["accountable?", "kpi?"]
  lifecycle:
    about: The state card that holds the subject's stages.
    subject: [artifact]
    object: [state]
    inverse_label: Lifecycle of
    sentence: The lifecycle of {subject} is {object}.
    negative: The lifecycle of {subject} is not {object}.
  governed-by:
    about: The subject must follow the object, a policy, rule or regulation.
    subject: [process, any]
    object: [decision]
    many: true
    inverse_label: Governs
    sentence: "{subject} is governed by {object}."
    negative: "{subject} is not governed by {object}."
    asked_as: [follow, comply, compliance, adhere, obey, abide, subject to, fall under, "under?"]
    inverse_asked_as: ["control?"]
  influences:
    about: The subject moves the object up or down.
    subject: [metric, state, artifact]
    object: [metric, state, artifact]
    many: true
    inverse_label: Influenced by
    negative: "{subject} does not influence {object}."
    asked_as: ["change?"]
    inverse_asked_as: [depend]
  supplier:
    subject: [interface]
    object: [unit]
    many: true
    extracted: false
    inverse_label: Supplier in
    sentence: The supplier in {subject} is {object}.
  customer:
    subject: [interface]
    object: [unit]
    many: true
    extracted: false
    inverse_label: Customer in
    sentence: The customer in {subject} is {object}.
  subject:
    subject: [interface]
    object: [artifact, any]
    many: true
    extracted: false
    label: Hands over
    inverse_label: Handed over in
    sentence: "{subject} hands over {object}."
