# Plain English, for any vocabulary. A phrase is written with hyphens.

# They hold a sentence together.
small: >
  a an the this that these those there here it its they them their we us our ours you your i me my mine he she him her his
  is are was were be been being am do does did done doing has have had having will would shall should can could may might must
  of for to in on at by with from into onto about as up off out over around through via per within across between regarding re
  and or but if so then than too also not no any all each every some one ones else other others
  who whom what which where when how why whether wat wich whos whats wheres hows

# People say these around a question, and they ask for nothing of their own.
filler: >
  please pls plz thanks thank hi hey hello ok okay um uh sorry quick quickly question wondering wonder curious just actually really
  exactly basically currently current now nowadays today day right still usually normally typically generally officially mainly main
  primarily primary again anyway even ever ultimately overall internally specifically supposed meant able need want like know tell
  show list give remind explain say name find get go come take put try think guess sure anyone anybody someone somebody everyone
  person people folk guy thing stuff kind sort way idea info information detail issue problem best proper correct real actual
  company org organisation organization business work job ask talk speak contact ping email message reach chat help escalate raise
  bug point touch turn look check see new many much number figure data record side end instance account set setup exist there
  bet yeah yes next latest possible available listed known recorded behind care matter relevant whole entire

# With no card named, only these may stand beside a predicate or a type for all its facts to be listed.
listing: list show tell give see know want please many open outstanding pending current currently exist company get

# A question about these is not answered by what stands today.
past: formerly former previously previous earlier originally ago used-to before last-year last-month last-quarter

# A predicate that has the first word of a line among its own is also asked for by the rest.
alike:
  - own owner ownership responsible responsibility accountable accountability charge look-after looking-after take-care manage manager
    run maintain maintainer administer admin administrator handle oversee lead head answer-for answerable hook dri steward whose
    deal-with control chair host plate remit custodian
  - use user utilise utilize rely reliant depend dependent work-in work-with work-on work-out-of consume consumer log-in log-into
    log-on login access run-on leverage stack read input adopt
  - produce producer make maker create creator build prepare write author generate publish issue compile output deliver deliverable
    put-together pull-together put-out fill-in fill-out draft assemble send-out
  - supply supplier hand handoff handover pass feed send provide provider deliver forward transfer give upstream route
  - keep store live locate location house hold track log record reside sit save stay found
  - depend dependency need require rely prerequisite
  - contain include inside comprise consist
  - measure judge evaluate assess score grade rate track gauge performance success doing-well held-to watch monitor
  - govern apply applicable cover regulate bind constrain restrict restriction
  - influence affect impact drive driver move effect lever contribute factor raise lower improve hurt increase decrease reduce
  - cause lead-to result-in trigger
  - fix resolve mend solve
  - calculate calculation compute computation formula derive work-out worked-out figure-out figured-out equation math maths arrive-at
  - mean meaning define definition stand-for count-as counts-as describe description qualify
  - target goal aim objective shoot-for shooting-for hit threshold sla quota benchmark strive should-be supposed-to-be
  - cadence often frequent frequency frequently schedule regularly rhythm recur interval periodicity
  - stage step phase lifecycle pipeline go-through move-through
  - decide decision agree settle resolve conclude
  - cost price fee expensive pay spend
  - approve approver approval sign-off signs-off authorise authorize
  - review reviewer audit inspect
  - repair service mend
