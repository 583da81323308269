# How each predicate is put into words, one cue a line:
#   a|b either word    a? optional    a_b a phrase    verb~ its present forms    * up to four words    NAME a macro    ^ the start
#   <s> <o> the subject and object    <x> what is handed over    <s:role|tool> only a name that looks like such a type
#   <amount> <every> <clause> <sum> <list> a value of that form    <clause:a|b> one that opens with a or b
# After a semicolon: `strong` or `weak` for what is implied rather than said, `not` for a denial, `open` if a denial changes nothing, `+` or `-` for a polarity,
# and `we` or `topic` if the subject is unsaid: the speaker's team, or what was last spoken of.
# With `beside`, the first name is the one just before the cue, and need not be a subject.
#   <literal> code, a date, a version or an amount    <fault> a way of failing    <o:code> <o:fault> <o:plural> only such a name
# Where two cues match the same words, the earlier wins.

macros:
  BE: is|are|be|been|being|get|gets|remain|remains|stay|stays
  THE: the|our|a|an|their|its|your
  TRUTH: >-
    source_of_truth|system_of_record|book_of_record|golden_source|golden_record|master_record|master_copy|master_source|
    master_system|master|authoritative_source|authoritative_system|official_record|official_source|canonical_source
  ONLY: single|one|only|official|new|definitive|main|primary|real|ultimate
  KEPT: >-
    tracked|kept|stored|recorded|maintained|held|logged|mastered|captured|housed|managed|entered|filed|documented|
    registered|booked|saved
  KEEP: track~|keep~|store~|record~|maintain~|log~|master~|capture~|house~|manage~
  GIVE: >-
    supply~|send~|hand~|pass~|deliver~|provide~|give~|forward~|feed~|route~|submit~|transfer~|escalate~|ship~|refer~|
    release~|return~|push~|bring~|turn~|issue~
  GIVEN: >-
    supplied|sent|handed|passed|delivered|provided|given|forwarded|fed|routed|submitted|transferred|escalated|shipped|
    referred
  ALONG: over|on|off|along|across|back|up|down|out|through
  MAKE: >-
    produce~|generate~|prepare~|publish~|compile~|create~|draft~|issue~|author~|assemble~|put~_together|put~_out|
    pull~_together|draw~_up|turn~_out|output~
  MADE: >-
    produced|generated|prepared|published|compiled|created|drafted|issued|authored|assembled|put_together|
    pulled_together|drawn_up|written|built|made
  JUDGED: measured|judged|evaluated|assessed|graded|scored|rated|ranked|goaled|targeted|incentivised|incentivized|comped|bonused|paid
  JUDGE: measure~|judge~|evaluate~|assess~|grade~|score~|rate~|rank~
  KPI: kpi|kpis|metric|metrics|measure|measures|north_star|yardstick|scorecard
  KEY: key|main|primary|headline|top|core|only|one|big|success|north_star
  TARGET: target|goal|objective|sla|slo|benchmark|aim|bar|commitment|quota
  UP: increase~|raise~|boost~|improve~|lift~|inflate~|drive~_up|push~_up|bump~_up|speed~_up|lengthen~|help~
  DOWN: >-
    reduce~|lower~|decrease~|hurt~|harm~|damage~|depress~|cut~|kill~|erode~|tank~|shorten~|drag~_down|drive~_down|
    push~_down|pull~_down|bring~_down|slow~_down|hold~_back|eat~_into|weigh~_on|drag~_on
  HAPPEN: >-
    happen~|run~|occur~|meet~|take~_place|go~_out|come~_out|refresh~|land~|ship~|recur~|repeat~|kick~_off|update~|
    go~_ahead|arrive~
  DONE: >-
    held|run|done|sent|sent_out|published|produced|issued|refreshed|updated|performed|conducted|carried_out|generated|
    scheduled|due|released|completed|prepared|circulated|reviewed

cues:
  decision: |
    we|they|team|board|leadership|committee|management|everyone|everybody|directors|partners|council|execs|trustees have|has? decided|agreed|resolved|voted|chosen|opted * to|that <clause>
    we have? decided|agreed ,? <clause>
    it has? is|was|been decided|agreed|resolved to|that <clause>
    it|that|this is settled|decided|agreed|final|official ,|:|that|then <clause>
    THE? final|right? decision|verdict|ruling here|today|then? is|was to|that|,|: <clause>
    ^ so|okay|ok|right|good|fine? ,? final? decision|decided|agreed|resolved|resolution made? :|-|, <clause>
    THE? call|decision is|has_been? made ,|: <clause>
    final call|answer|word :|, <clause>
    we have? made THE decision|call to|that <clause>
    we have? settled|landed|decided|agreed on <clause>
    ^ okay|ok|alright|all_right|right|good|great|fine ,? so? then ,? <clause:we_will|we_are_going_to|we_are_not_going_to> ; strong
    ^ so then ,? <clause:we_will_not|we_are_not_going_to> ; strong
    ^ okay|ok|alright|right|so|then? ,? so|then? ,? <clause:we_are_going_with|we_will_go_with|let_us_go_with> ; strong
    we have? signed_off_on|approved <clause> ; strong
    ^ so|okay|ok|and? ,? from_now_on|going_forward|effective_immediately|from_today|as_of_today ,? <clause> ; strong

  source-of-truth: |
    <o> BE considered? THE? ONLY? TRUTH for|of|on <s>
    THE ONLY? TRUTH for|of|on <s> BE <o>
    for|on <s> , <o> BE THE? ONLY? TRUTH
    for|on <s> ,? THE ONLY? TRUTH BE <o>
    <o> BE authoritative|canonical|definitive|gospel for|on <s>
    <o:tool> has THE final|last word|say on|for <s>
    for|on <s> , <o:tool> BE authoritative|canonical|definitive|gospel|king
    for|on <s> , <o:tool> has THE final|last word|say
    definitive|authoritative|official|master|canonical <s> BE in|on <o:tool>
    if THE? <s> BE not in <o:tool> , it does not exist|count ; not strong
    <o:tool> BE where <s> live~|sit~|reside~
    <o:tool> BE where <s> BE KEPT
    <o:tool> BE where we|you KEEP <s>
    <s> live~|reside~ in|on|inside <o>
    <s> sit~ in|on|inside <o:tool>
    <s> BE KEPT in|on|inside|within <o:tool>
    we|you KEEP <s> in|on|inside <o:tool>
    <s> has|have? moved|migrated ALONG? to|into <o:tool> ; strong
    we have? moved|migrated <s> ALONG? to|into <o:tool> ; strong
    for <s> ,? we|you? trust|believe|go_by|go_with|go_to|look_at|look_in|check <o:tool> ; strong
    trust|believe|go_by <o:tool> for|on <s> ; strong
    <o:tool> hold~|store~|house~ <s> ; strong
    <s:metric> come~ straight? from|out_of <o:tool> ; strong
    <s:metric> BE pulled|taken|read|reported straight? from|out_of <o:tool> ; strong

  part-of: |
    <s:role> BE THE? part|division|unit|branch|subteam|sub-team|arm of <o>
    <s:role> BE THE team|group|function|unit within|inside|under|in <o>
    <s:role> report~|roll~ up? to|into|under <o:role>
    <s:role> sit~|fall~|come~|live~ under|within|inside|in <o:role>
    <s:role> belong~ to <o:role>
    <s:role> BE under|within|inside <o:role>
    <o:role> BE organised|organized|split|divided into <s:role>
    <s:role> has|have|was|were|got? been? moved|folded|merged|rolled into|under <o:role> ; strong
    <o:role> comprise~|include~|contain~|consist~_of <s:role>
    <o:role> BE made_up|composed|comprised of <s:role>

  governed-by: |
    <s> BE governed|regulated|bound by|under <o>
    <s> BE covered|controlled|dictated|constrained|mandated by|under <o:decision>
    <s> BE subject to <o:decision>
    <s> comply~|conform~|adhere~|abide~ with|to|by <o>
    <s> BE compliant|in_line|in_accordance|in_compliance with <o:decision>
    <s> follow~|obey~|meet~|satisfy~|respect~|observe~|stick~_to <o:decision>
    <s> fall~|come~|operate~|sit~|work~|run~ under <o:decision>
    <s> BE done|handled|performed|run|made|processed? under|according_to|per|in_accordance_with|in_line_with <o:decision>
    <o> govern~|regulate~ <s>
    <o:decision> apply~ to <s>
    <o:decision> cover~|dictate~|control~ <s>

  measured-by: |
    <s> BE JUDGED|measured on|by|against|using <o>
    <s> BE held accountable? to <o:metric>
    we|they JUDGE <s> on|by|against|using <o>
    THE KEY? KPI for|of <s> BE <o>
    <s> 's KEY? KPI BE <o>
    <o> BE THE KEY? KPI for|of <s>
    <o> BE <s> 's KEY? KPI
    our KEY? KPI BE <o> ; we
    <o> BE our KEY? KPI ; we
    <o> BE THE number|metric|figure that? <s> BE JUDGED on|by|against
    <o> BE how|what we|they JUDGE <s>
    <o> BE how|what <s> BE JUDGED
    <s:role> live~_and_die~|live~_or_die~|stand~_or_fall~|rise~_and_fall~ by|on <o> ; strong

  owner: |
    <s> BE owned by <o>
    <s> BE managed|run|handled|maintained|led|overseen|administered|looked_after|driven by <o:role>
    <o> BE responsible|accountable|answerable|on_the_hook|on_point for <s>
    <o> BE in_charge of <s>
    <o> BE THE? owner|owners|dri|custodian|steward of|for <s>
    THE? owner|dri of|for <s> BE <o>
    ownership|responsibility of|for <s> BE|sit~|lie~|rest~|move~|moved|go~|went|pass~|passed with|to <o>
    <o> has|have|take~|took|taken|hold~ full? ownership|responsibility|accountability of|for <s>
    <s> , which <o> own~
    <o> own~ <s>
    <o:role> take~|took|taken <s> over
    <o:role> has|have THE final? say|word on|over <s> ; strong
    <o:role> take~|took|taken over <s>
    <o:role> look~_after|take~_care_of|oversee~|manage~|handle~|maintain~|administer~ <s> ; strong
    <s> belong~ to <o:role>
    <s> sit~|rest~|lie~|stay~|live~ with <o:role> ; strong
    <s> fall~|come~|sit~ under|to <o:role> ; strong
    <s> BE <o> 's job|responsibility|remit|baby|area|domain|turf|patch|call|problem|department|territory|show|thing|gig|bag|pigeon|headache
    <s> BE THE job|responsibility|remit of <o>
    <s> BE|landed|fell|sit~|land~ on|in <o> 's plate|desk|lap|court|remit|hands ; strong
    <s> has|have? moved|gone|went|transferred ALONG? to <o:role> ; strong

  supplies-to: |
    <s:role> GIVE ALONG? <x> ALONG? to <o:role>
    <s> supply~|hand~|deliver~|pass~ ALONG? <x> ALONG? to <o:role>
    <s:role> supply~|hand~|deliver~|pass~ ALONG? <x> ALONG? to <o>
    <s:role> supply~|provide~|feed~ <o:role> with <x>
    <s:role> hand~|pass~|escalate~|deliver~|feed~ ALONG? to|into <o:role>
    <s:role> send~|give~|hand~|pass~ <o:role> the|a|an|their|its|all <x>
    <o:role> get~|receive~|take~|pick~_up|collect~ <x> from <s:role>
    <x> BE GIVEN ALONG? from|by <s:role> ALONG? to <o:role>
    <x> BE GIVEN ALONG? to <o:role> by|from <s:role>
    <x> go~|flow~|move~|come~|pass~ ALONG? from <s:role> ALONG? to <o:role>
    <x> come~|go~ to <o:role> from <s:role>
    <s:role> supply~|feed~ <o:role>

  target: |
    TARGET for|on|of <s> BE set? at|to|of? <amount>
    <s> TARGET * BE set? at|to|of? <amount>
    <s> has|have THE TARGET of <amount>
    aim~|shoot~|go~|push~ for <s> of|at <amount>
    aim~|shoot~ for <amount> on|for|in? <s>
    target~ <s> of|at <amount>
    target~ <amount> on|for|in? <s>
    set|raised|lowered|moved|changed THE <s> TARGET at|to <amount>
    set|raised|lowered|moved|changed THE TARGET for|on <s> at|to <amount>
    TARGET BE to get|keep|bring|hold|have <s> up|down? to|at? <amount>
    want~|need~ to? get|keep|bring|hold? <s:metric> up|down? to|at|to_be? <amount> ; strong
    <s:metric> should|must|needs_to|has_to|is_supposed_to|is_meant_to be|stay|hit|reach|remain at? <amount> ; strong
    THE expected|target <s> BE <amount> ; strong
    <s> , which we aim|try|want|need to keep|get|hold at? <amount>
    <s> , where|with THE TARGET BE|of <amount>
    ^ THE TARGET there|here? BE <amount> ; topic

  formula: |
    <s> BE calculated|computed|worked_out|derived as|by|from <clause>
    we calculate|compute|work_out <s> as|by|from <clause>
    THE formula for <s> BE <clause>
    <s:metric> equals|= <clause>
    <s:metric> is <sum>

  definition: |
    <s> BE defined as <clause>
    we|they define <s> as <clause>
    THE definition of <s> BE <clause>
    by <s> ,? we|i mean <clause>
    when we|i say <s> ,? we|i mean <clause>
    <s> means|refers_to|stands_for|= <clause>
    <s> , meaning|defined_as <clause>
    we count|treat|class|call|consider someone|something|anyone|anything|it as? <s> when|if|once <clause>
    ^ so|and|basically? ,? a|an <s> is <clause:any|a|an|one|when|someone|anyone|something|anything>
    <s:metric> is <clause:the_amount|the_difference|the_gap|the_number|the_share|the_percentage|the_proportion|the_ratio|the_time|the_average|the_total|the_sum|the_count|how_long|how_many|how_much|how_often>
    we count|treat|consider|class <s> as <clause> ; strong
    <s> count~ as <clause> ; strong

  states: |
    THE? stages|statuses|states|phases for|of|in|on <s> BE|go|:|, :? <list>
    <s> stages|statuses|states|phases BE|go :? <list>
    <s> has|have * stages|statuses|states|phases :|,|- <list>
    <s> go~|move~|pass~|progress~|flow~|run~ through * stages|statuses|states|phases :|,|- <list>
    <s> go~|move~|pass~|progress~|flow~ through|from <list>
    <s> BE either|one_of <list>

  cadence: |
    <s> HAPPEN * <every>
    <s> BE DONE * <every>
    run~|hold~|do|does|perform~|conduct~|publish~|refresh~|carry~_out|send~_out <s:process> <every>
    <s> , which we|they hold|run|do|publish|send|refresh <every>
    MAKE <s> <every>
    <s:process> BE <every>
    <s:artifact> BE <every>

  influences: |
    <s> UP <o:metric|artifact> ; +
    <s> DOWN <o:metric|artifact> ; -
    <s> drive~_up|push~_up <o> ; +
    <s> drag~_down|drive~_down|push~_down <o> ; -
    <s> drive~|push~|bring~|pull~|send~ <o> up ; +
    <s> drive~|push~|bring~|pull~|drag~|slow~ <o> down ; -
    <s> affect~|influence~|impact~|drive~|move~|determine~|predict~|feed~_into|contribute~_to|lead~_to|cause~ <o:metric|artifact>
    <s> has|have|having THE? * effect|impact|influence|bearing on <o:metric>
    <o:metric> BE affected|influenced|impacted|driven|determined|caused by <s>
    <o:metric> depend~ on <s>
    <s> BE behind <o:metric> ; strong

  produces: |
    <s:role> MAKE <o>
    <s:role> make~|write~|build~|send~_out <o:artifact>
    <s:process> produce~|generate~|output~|yield~ <o>
    <o> BE MADE by <s:role>
    <o:artifact> come~ from|out_of <s:role> ; strong

  consumes: |
    <s:role> use~|utilize~|utilise~|consume~|rely~_on|depend~_on <o>
    <s:role> work~|live~|run~|operate~ in|out_of|off|from|on <o:tool> ; strong
    <s:role> read~|need~|work~_from|work~_off|pull~_from <o:artifact> ; strong
    <s:process> use~|consume~|rely~_on|run~_on|run~_off <o>
    <o> BE used|consumed|relied_on by <s:role>

  # The product vocabulary. product.py finds what is new: abilities, parts and domains.
  domain: |
    <s> belong~|go~|sit~|live~|fall~ to|in|under THE <o> domain|area
    <s> BE part_of|in|under|owned_by THE <o> domain|area
    THE <o> domain|area own~|cover~|include~|contain~|hold~ <s>
    put~|place~|move~|moved <s> in|into|to|under THE <o> domain|area ; strong
    <s> belong~ to|in|under <o:domain>
    <o:domain> own~|cover~ <s>
  dependencies: |
    <s> depend~|rely~ on <o>
    <s> require~|need~ <o:element|capability|domain>
    <s:element> use~|call~|wrap~|query~|talk~_to|read~_from|write~_to|run~_on <o:element> ; strong
    <s:element> BE built|based|implemented|backed with|by|on|using <o:element>
    <s:element> using|built_on|based_on|backed_by <o:element> ; strong beside
  elements: |
    <s> BE built|implemented|powered|backed with|by|on|using|in <o>
    <s> BE handled|done|served|provided|sent|KEPT by|in|through|via <o:element>
    <o:element> implement~|power~|handle~ <s>
    <s> use~|call~|go~_through|run~_on <o:element> ; strong
    we use|are_using|will_use <o:element> for <s> ; strong
  contains: |
    <s> contain~|include~|consist~_of <o>
  broader: |
    <s> BE a kind|type|form|special_case of <o>

  # The open vocabulary, which takes any verb in capitals. In has:, <x> names the attribute.
  "has:": |
    THE <x> of|for|on <s> BE set? to|at? <literal>
    <s> has|have THE <x> of <literal>
    <s> 's <x> BE set? to|at? <literal>
  has:release-date: |
    <s> was|were released|published|shipped on <literal>
  TAKES: |
    <s> takes|lasts <literal>
  VS: |
    choosing|deciding|torn|choose|chosen|decided|decide between <s> and <o> ; open
    debated|debating|compared|comparing|weighed|weighing|evaluated|evaluating <s> and|with|against <o> ; open
    <s> versus|vs|vs. <o> ; beside open
    <s> instead_of|rather_than <o> ; beside
    chose|picked|selected|went_with <s> over <o>
    ^ <s> or <o> ,|- not_sure|undecided|no_decision|still_open ; open
  FIX: |
    <s> fix~|fixed|resolve~|resolved|solve~|solved <o>
    <o> BE|was|were fixed|resolved|solved by|with|in <s>
  CAUSE: |
    <s> cause~|caused|lead~_to|led_to|result~_in|resulted_in|trigger~|triggered <o>
    <o> BE|was|were caused|triggered by <s>
    <o> BE|was|were due to <s> ; strong
  PRECEDES: |
    <s> precede~|come~_before|run~_before|happen~_before <o>
    <o> follow~|come~_after|run~_after|happen~_after <s>
    replaced|replace~ <s> with <o> ; strong
    moved|switched|migrated from <s> to <o> ; strong
    before we? moved|switched|migrated|moving|switching|migrating to <o> ,? we used|ran <s> ; strong
  NEEDS: |
    we need <o> for|on|in <s>
    <s> need~|require~|depend~_on <o>
  USES: |
    we have? chose|chosen|picked|went_with|decided_on|decided_to_use|agreed_to_use|settled_on|adopted <o> ; we
    let_us|we_will|we_are go~_with <o> ; we strong
    <s> use~|rely~_on|run~_on|call~ <o>
    <s> BE built|written on|with|in <o>
  CONTAINS: |
    <s> contain~|include~|consist~_of <o>
    <o> BE part of <s>
    <s> has|have <o:fault>
  YIELDS: |
    <s> crash~|crashed|fail~|failed|exit~|exited with <o:code>
    <s> throw~|threw|raise~|raised|return~|returned <o:code>
    <s> produce~|generate~|emit~|yield~ <o>
  ENABLES: |
    <s> enable~|unlock~|unblock~ <o>
  BLOCKS: |
    <s> block~|prevent~ <o>
    <o> BE blocked by|on <s>
  EXTENDS: |
    <s> extend~|inherit~_from|subclass~ <o>
  IMPLEMENTS: |
    <s> implement~ <o>
  SUPPORTS: |
    <s> support~ <o>
  READS-FROM: |
    <s> read~ from <o>
  WRITES-TO: |
    <s> write~ to <o>
  CONFLICTS-WITH: |
    <s> conflict~|clash~ with <o>
    <s> BE incompatible with <o>
  INCREASES: |
    <s> increase~|raise~|boost~ <o>
  IMPROVES: |
    <s> improve~ <o>
  REDUCES: |
    <s> reduce~|lower~|decrease~ <o>
  IS: |
    <s> BE set? to|at? <literal>
    set|raised|lowered|bumped|changed <s> to <literal>
    <s> BE <fault>
    <s> BE a|an <o>
    <s> are <o:plural>

# Questions: the predicate, what the answer must be, what the topic may be, and a pattern for the question.
# A < before the answer makes it the subject.
questions: |
  cadence         every     process,artifact,metric       how (often|frequently|regularly)|what.{0,20}(cadence|frequency)|when (do|does|is|are)\b
  target          amount    metric                        \b(target|goal|aim\w*|sla|promis\w+|commit\w*|shoot\w*|hit|meant to be|supposed to be|should .{0,30}be|bar|benchmark)\b
  measured-by     metric    role,process                  \b(judged|measured|graded|scored|assessed|evaluated|kpi|metric|success look|yardstick|held to|bonus\w*|boss|number that)
  part-of         role      role                          \b(report\w* (in)?to|part of|(sit|come|fall|roll)s? (up )?(under|into|in)|under (whom|who))\b
  governed-by     decision  process,role,artifact         \b(what|which|any) (\w+ )?(polic|rule|regulation|standard|law)|govern|comply|follow
  supplies-to     role      role                          (who|where) do(es)? .{0,40}(hand|send|pass|escalate)
  produces        <role     artifact                      \bwho (\w+ly )?(makes|writes|prepares|produces|builds|compiles|publishes|drafts|creates|generates|issues|puts together)
  consumes        <role     tool,artifact                 \bwho (\w+ )?(uses|reads|relies|depends|needs)
  consumes        tool      role                          \b(what|which)\b.{0,40}\b(use|using|work in|run on)\b
  source-of-truth tool      metric,state,artifact         \b(where|which|trust|believe|source of truth|system of record|go (to|by)|look|right|master|still in)\b
  owner           role      process,metric,tool,artifact  \bwhose\b|\bwho\b.{0,40}\b(owns?|owner|has|got|runs?|responsible|accountable|charge|hook|after|handles?|manages?|does|do|ask|go to|about|for|say|on|lead\w*)\b|\b(is (that|it) still|ours|sit with)\b
  formula         clause    metric                        how (is|are|do (we|you)) .{0,40}(calculat|comput|work\w* (\w+ )?out|measure)|counting from|measured from
  definition      clause    metric,term,state             \bwhat (do (we|you) mean by|counts as|is an? \w+( \w+)?,?( exactly| again)?\?)|\bmean(s|ing)?( what)?\b,?( exactly| here)?\?|how do (we|you) define|definition

# A table's column heading or a field's label, and the predicate that it gives.
labels:
  definition: definition|meaning|description|what it (means|measures|is)|means|criteria|entry criteria
  formula: formula|calculation|how (it is|it's|we) \w+( it)?|calculated as
  target: (\w+ )?(target|goal|objective)( \w+)?|sla|slo|threshold
  owner: (\w+ )?owner|owned by|dri|responsible( team)?|accountable( team)?|owning team|team|who owns it
  source-of-truth: source( of truth| system)?|system( of record)?|data source|where it lives|lives in|tracked in
  cadence: cadence|frequency|how often|schedule|refresh( rate)?|when|refreshed
  governed-by: (governing )?policy|governed by|regulation
  part-of: part of|reports (in)?to|parent( team)?

# A heading, lead-in or first column, and what its entries are.
sections:
  definition: \b(glossary|definitions?|terminology|terms|vocabulary|acronyms|jargon|legend|term)\b
  states: \b(stages?|status(es)?|states|phases?|lifecycle)\b|(moves?|go(es)?) through
  metric: \b(kpis?|metrics?|performance indicators?|what we measure|measures|scorecard)\b
  tool: \b(tools?|tooling|systems|stack|software|applications)\b
  owner: \b(responsibilit\w+|(responsible|accountable) for:?$|what we own|we own|remit|areas of ownership)\b
  role: \b(roles?|teams?|groups)\b
