# How the predicates of `product` and `open` are put into words, one cue a line:
#   a|b either word    a? optional    a_b a phrase    verb~ its present forms    NAME a macro    ^ the start
#   <s> <o> the subject and object    <s:element|domain> only a name that looks like such a type    <clause> a clause
#   <literal> code, a date, a version or an amount    <fault> a way of failing    <o:code> <o:fault> <o:plural> only such a name
# After a semicolon: `strong` for what is implied rather than said, `open` if a denial changes nothing, and `we` if the
# subject is the speaker's team. With `beside`, the first name is the one just before the cue, and need not be a subject.
# Where two cues match the same words, the earlier wins.

macros:
  BE: is|are|be|been|being|get|gets|remain|remains|stay|stays
  THE: the|our|a|an|their|its|your
  KEPT: >-
    tracked|kept|stored|recorded|maintained|held|logged|mastered|captured|housed|managed|entered|filed|documented|
    registered|booked|saved

cues:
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
