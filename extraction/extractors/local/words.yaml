# The local extractor's word lists. An underscore joins the words of a phrase.

# May stand between the words of a cue without changing it.
adverbs: >-
  also still now just really actually basically always usually normally typically generally mostly mainly primarily
  currently officially formally ultimately fully entirely solely only both all each then already definitely certainly
  obviously probably possibly maybe perhaps apparently presumably likely directly automatically manually regularly
  largely strongly heavily partly clearly essentially effectively technically literally simply pretty_much kind_of
  sort_of in_fact of_course indeed jointly finally therefore however even
auxiliaries: >-
  do does will shall must can may might could would should has_to have_to has_got_to have_got_to need_to needs_to
  seem_to seems_to appear_to appears_to tend_to tends_to continue_to continues_to is_supposed_to are_supposed_to
  is_meant_to are_meant_to is_required_to are_required_to is_expected_to are_expected_to is_going_to are_going_to
  is_what is_the_one_that are_the_ones_who are_the_ones_that is_the_team_that is are has have be been
negations: not never no_longer

fillers: um umm uh uhh er erm ehm hmm mm ah
# Dropped only when set off by commas.
asides: you_know like sort_of kind_of i_mean honestly frankly basically actually obviously right okay well
corrections: sorry no i_mean i_meant rather make_that scratch_that correction wait actually my_mistake my_bad typo oops hang_on tell_a_lie what_am_i_saying that_is_wrong strike_that

hedges: >-
  i_think i_do_think we_think i_believe i_guess i_suspect we_suspect i_reckon i_assume i_suppose i_imagine i_feel i_wonder
  i_am_wondering i_have_a_feeling i_heard i_have_heard i_am_told i_was_told my_guess my_hunch my_sense my_gut my_theory
  my_suspicion my_impression my_understanding a_hunch a_guess a_theory i_would_guess i_would_bet i_would_say i_would_imagine my_bet my_money my_feeling my_instinct a_feeling
  a_suspicion gut_feel chances_are not_be_surprised might_be_wrong may_be_wrong can_not_prove can_not_swear
  not_swear pinch_of_salt not_checked unproven anecdotally tentatively conceivably potentially arguably plausibly
  rumour rumor word_is from_memory do_not_hold_me could_be_completely_wrong hypothesis guessing not_sure not_certain
  pretty_sure fairly_sure not_positive as_far_as_i_know as_far_as_i_can_tell afaik iirc if_i_remember if_i_recall
  if_i_had_to do_not_quote_me could_be_wrong have_to_check need_to_check not_confirmed unconfirmed probably possibly
  maybe perhaps apparently presumably supposedly allegedly likely might may could seem seems appear appears looks_like
  feels_like sounds_like it_is_possible
# Before a statement, these make it a wish, a plan or a supposition.
suppositions: >-
  if unless whether suppose supposing imagine assuming in_case wish hope hopefully ideally in_theory in_a_perfect_world
  in_an_ideal_world one_day someday eventually let_us what_about how_about why_not propose proposed proposal suggest
  suggested suggestion want wanted would_like would_love would_be_nice would_rather thinking_about thinking_of
  can_we could_we should_we shall_we considering pretend make_sure ensure until i_thought we_thought i_assumed do_not_think do_not_know not_true
past: >-
  used_to previously formerly originally historically back_then way_back back_in back_when in_the_past in_the_old_days
  once_upon at_my_last at_my_old at_my_previous years_ago
citations: according_to as_per per_the as_stated_in as_documented documented_in written_in_the written_in_our the_handbook_says it_says_in
reporting: >-
  think thinks thought believe believes guess suspect reckon assume suppose imagine feel feels know knows heard hear said
  say says saying told mean means meant remember recall note confirm confirmed agree agreed decided understand wonder
  seem seems sure reminder forget btw fyi

other_names: also_known_as also_called aka a.k.a. known_as

# Who uses a product, besides doers such as "couriers". In the singular.
people: >-
  user member customer admin people person anyone everyone you staff guest host tenant client patient student parent
  coach employee agent author owner teammate attendee recipient resident rep chef nurse pupil citizen fan contact
  analyst lead team family child athlete landlord volunteer
# Words that end the name of a part of a product.
parts: >-
  service module library package class component engine queue job worker server parser handler gateway api endpoint sdk
  cli client database db table index cache store bucket pipeline adapter middleware plugin widget daemon script hook
  webhook proxy broker cluster runtime framework schema migration model controller scheduler renderer router container
  consumer producer listener processor connector crawler browser compiler linter timer sensor filter
  trigger layer backend frontend microservice function lambda file page screen dialog bot app integration
# They end as a doer does, and are no parts.
no_doers: >-
  order number offer answer reminder letter paper folder error color colour voucher transfer quarter matter chapter
  header banner factor list checklist playlist wishlist waitlist behavior grant
# Talk of the work, and not of the product.
shop_talk: pr rfc diff commit typo readme changelog sprint roadmap sign-off thought qa bug fix test team
shop_talk_alone: >-
  document doc proposal design work change branch patch review comment release plan feature approval discussion feedback
  deadline progress effort meeting build migration
empty: thing stuff one way lot bit time anything something everything nothing more sense
# Verbs that name nothing that is done.
idle_verbs: >-
  be have do go come seem feel think know tell say look want need expect imagine hope wonder understand talk wait
  make take keep let try use handle become remain not agree mean believe forget remember
  lose steal abuse exploit complain experience encounter suffer miss ignore struggle notice assume
# A verb's noun, where that is not its -ing form. A verb that stands alone is its own noun, and one with nothing
# after its colon is left out of the name.
nouns_of_verbs: >-
  export import reset upload download search transfer review preview refund restore restart update upgrade purchase
  change request return backup sync checkout release redeem:redemption approve:approval cancel:cancellation
  delete:deletion create:creation invite:invitation renew:renewal revoke:revocation remove:removal pay:payment
  submit:submission register:registration subscribe:subscription verify:verification decide:decision
  select:selection reserve:reservation duplicate:duplication rotate:rotation migrate:migration
  configure:configuration compare:comparison assign:assignment manage:management recover:recovery add:addition
  reconcile:reconciliation translate:translation validate:validation investigate:investigation replace:replacement document:documentation
  generate:generation customise:customisation customize:customization see: leave: get: receive: fix
  sign_in:sign-in sign_up:sign-up sign_out:sign-out log_in:login log_out:logout check_in:check-in check_out:checkout
  opt_out:opt-out opt_in:opt-in set_up:setup back_up:backup top_up:top-up clean_up:cleanup look_up:lookup

# Where a value may hold, and not elsewhere.
environments: production prod staging development dev ci
# That something went wrong, how a thing can be at fault, and what it can suffer from.
failures: >-
  fail fails failed failing failure crash crashes crashed crashing broke broken breaks hang hangs hung hanging timed_out
  times_out timing_out drops dropped dropping lost losing leak leaks leaked leaking missing rejected rejecting rejects
  expired stuck slow down wrong stale corrupt corrupted error errors outage ran_out overflowed stalled duplicated
faults: timing_out failing crashing leaking hanging broken flaky deprecated disabled unmaintained out_of_memory
defects: bug leak condition deadlock regression vulnerability flaw defect bottleneck overflow

# A number after one of these is part of the name.
numbered: tier level line sev severity priority phase stage day grade band ward zone

# Left off the front and the end of a name.
leading: >-
  definitive master official authoritative canonical actual real proper current existing old new latest whole entire overall main usual
  regular own same very single final various several many most other related relevant important good right correct
trailing: team teams department dept organization organisation org folks guys people crew side lot
# After a known name, these still mean that card.
generic: >-
  number numbers figure figures balance data metric metrics value values total totals record records process work stuff
  function functions information info platform system tool app instance kpi target goal
# A name never ends in one of these.
vague: >-
  thing things stuff one ones way ways lot lots bit kind sort part parts idea ideas question questions point points
  problem problems issue reason reasons sense fact case example couple rest end top bottom place moment minute minutes
  second seconds hour hours day days week weeks month months quarter year years morning afternoon evening night today tomorrow
  yesterday weekend anything something everything nothing anyone anybody everyone everybody nobody somebody someone person
  guy guys folks people man woman kid kids baby wife husband partner mum mom dad mother father sister brother friend dog
  cat life world home house mind head hand hands eye face word words name link screen slide slides camera mic
  other others more most less some any none same following above below here there answer chance difference deal_with
  opinion thought thoughts joke mess fun luck trouble look try go turn lunch dinner breakfast coffee tea
# Vague on their own, but not as the end of a longer name.
vague_alone: >-
  time times number numbers data information team teams work process system tool report meeting call rate value total
  target goal list page section change changes result results user users status stage stages step steps type types
  policy rule rules metric metrics use level group project plan option options cost feature approach code
  procedure procedures kpi kpis

units: >-
  percent per_cent pct x times ms millisecond milliseconds second seconds sec secs minute minutes min mins hour hours hr
  hrs h day days week weeks month months quarter quarters year years dollars euros pounds usd eur gbp cents points bps
  kb mb gb tb kib mib gib bytes rps qps cores replicas retries rows
