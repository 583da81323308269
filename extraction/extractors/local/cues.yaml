# How each predicate is put into words, one cue a line:
#   a|b either word    a? optional    a_b a phrase    verb~ its present forms    * up to four words    NAME a macro    ^ the start
#   <s> <o> the subject and object    <x> what is handed over    <s:role> only a name that looks like that type
#   <amount> <every> <clause> <list> a value of that form    <clause:a|b> one that opens with a or b
# After a semicolon: `strong` or `weak` for what is implied rather than said, `not` for a denial, `+` or `-` for a polarity.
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
    we|they|team|board|leadership|committee|management|everyone|everybody have|has? decided|agreed|resolved|voted * to|that <clause>
    we have? decided|agreed ,? <clause>
    it has? is|was|been decided|agreed|resolved to|that <clause>
    it|that|this is settled|decided|agreed|final|official ,|:|that|then <clause>
    THE? final|right? decision|verdict|ruling here|today|then? is|was to|that|,|: <clause>
    ^ so|okay|ok? ,? final? decision|decided|agreed|resolved|resolution made? :|-|, <clause>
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
    <o> has THE final|last word|say on|for <s>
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
    <s> BE done|handled|performed|run|made? under|according_to|per <o:decision>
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
    <o> own~ <s>
    <o:role> take~|took|taken over <s>
    <o:role> look~_after|take~_care_of|oversee~|manage~|handle~|maintain~|administer~ <s> ; strong
    <s> belong~ to <o:role>
    <s> sit~|rest~|lie~|stay~|live~ with <o:role> ; strong
    <s> fall~|come~|sit~ under|to <o:role> ; strong
    <s> BE <o> 's job|responsibility|remit|baby|area|domain|turf|patch|call|problem|department|territory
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
    want|need to? get|keep|bring|hold? <s:metric> up|down? to|at|to_be? <amount> ; strong
    <s:metric> should|must|needs_to|has_to|is_supposed_to|is_meant_to be|stay|hit|reach|remain at? <amount> ; strong
    THE expected|target <s> BE <amount> ; strong

  formula: |
    <s> BE calculated|computed|worked_out|derived as|by|from <clause>
    we calculate|compute|work_out <s> as|by|from <clause>
    THE formula for <s> BE <clause>
    <s:metric> equals|= <clause>

  definition: |
    <s> BE defined as <clause>
    we|they define <s> as <clause>
    THE definition of <s> BE <clause>
    by <s> ,? we|i mean <clause>
    when we|i say <s> ,? we|i mean <clause>
    <s> means|refers_to|stands_for <clause>
    ^ so|and|basically? ,? a|an <s> is <clause:any|a|an|one|when|someone|anyone|something|anything>
    <s:metric> is <clause:the_number|the_share|the_percentage|the_proportion|the_ratio|the_time|the_average|the_total|the_sum|the_count|how_long|how_many|how_much|how_often>
    we count|treat|consider|class <s> as <clause> ; strong
    <s> count~ as <clause> ; strong

  states: |
    THE? stages|statuses|states|phases for|of|in|on <s> BE|go :? <list>
    <s> stages|statuses|states|phases BE|go :? <list>
    <s> has|have * stages|statuses|states|phases :|,|- <list>
    <s> go~|move~|pass~|progress~|flow~|run~ through * stages|statuses|states|phases :|,|- <list>
    <s> go~|move~|pass~|progress~|flow~ through|from <list>
    <s> BE either|one_of <list>

  cadence: |
    <s> HAPPEN * <every>
    <s> BE DONE * <every>
    run~|hold~|do|does|perform~|conduct~|publish~|refresh~|carry~_out|send~_out <s> <every>
    <s:process> BE <every>
    <s:artifact> BE <every>

  influences: |
    <s> UP <o:metric> ; +
    <s> DOWN <o:metric> ; -
    <s> drive~_up|push~_up <o> ; +
    <s> drag~_down|drive~_down|push~_down <o> ; -
    <s> drive~|push~|bring~|pull~|send~ <o> up ; +
    <s> drive~|push~|bring~|pull~|drag~|slow~ <o> down ; -
    <s> affect~|influence~|impact~|drive~|move~|determine~|predict~|feed~_into|contribute~_to|lead~_to|cause~ <o:metric>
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
