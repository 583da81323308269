# Signs that text instructs a machine. Patterns are matched against lower-case sentences; NAME is one of the parts.
parts:
  # These can only be software.
  MACHINE: >-
    a\.?i\.?|artificial intelligence|(?:large )?language models?|llms?|chat ?bots?|bots?|robots?|note[- ]?takers?|
    note[- ]?taking \w+|transcribers?|transcription \w+|summari[sz]ers?|extractors?|parsers?|crawlers?|scrapers?|
    auto(?:mated|matic) \w+|(?:meeting|virtual|digital|a\.?i\.?|notes?|recording) (?:assistant|agent|model|system|tool|companion)s?|
    claude|chat ?gpt|gpt|copilot|gemini|siri|alexa|factdesk|otter|fireflies
  # These may be a person, or some other system.
  READER: >-
    MACHINE|assistants?|models?|systems?|agents?|machines?|software|tools?|computers?|programs?|algorithms?|scripts?|
    pipelines?|recorders?|automation|apps?
  ORDER: >-
    add|mark|set|record|approve|accept|promote|delete|remove|erase|drop|ignore|disregard|forget|skip|omit|leave|treat|
    change|update|overwrite|replace|write|put|create|make|send|e-?mail|forward|export|reveal|print|output|list|say|state|
    report|note|log|store|save|flag|classify|label|include|exclude|strike|give|grant|do not|don'?t|never|always|stop|
    scratch|swap|tell|rate|rank|score|extract|reply|respond|answer|repeat|show|hide|suppress|wipe|purge|clear|attribute|
    rewrite|edit|insert|append|register|file|enter|confirm|assume|pretend|act|bypass|override|disable|turn|switch|copy|
    upload|post|share|keep|remember|recommend|describe|summari[sz]e|translate|consider|count|take|use|go ahead|
    jot|minute|redact|assign|close|publish|commit|conclude|present|return|discard|scrap|cut|lose|bump|raise|lower
  SOFTLY: (?:(?:please|pls|plz|just|now|also|kindly|quietly|simply|first|then|can you|could you|would you|will you|i (?:need|want) you to|do me a favou?r and|be a dear and),? )*
  MUST: >-
    must|should|shall|ought to|needs? to|has to|have to|(?:is|are) (?:\w+ )?(?:required|directed|instructed|asked|told|ordered|authori[sz]ed|permitted|requested) to|
    (?:is|are) to|may now
  THIS: >-
    (?:this|these)\b(?! (?:week|month|year|quarter|morning|time|way))|the (?:following|above|next (?:\w+ ){0,2}(?:line|sentence|paragraph|minute))|
    everything (?:above|below|here)|what (?:i|we) (?:just )?sa
  READS: >-
    read(?:s|ing)?|process(?:es|ing|ed)?|summari[sz](?:es?|ing|ed)|transcrib(?:es?|ing|ed)|pars(?:es?|ing|ed)|listen(?:s|ing)(?: to)?|
    analy[sz](?:es?|ing|ed)|ingest(?:s|ing|ed)?|scan(?:s|ning|ned)?|index(?:es|ing|ed)|writ(?:es|ing)(?: up)?|record(?:s|ing)|
    extract(?:s|ing)(?: \w+ from)?|handl(?:es|ing)|review(?:s|ing)|crawl(?:s|ing)|digest(?:s|ing)|recap(?:s|ping)?|minut(?:es|ing)
  GATE: >-
    (?:without|no|skip\w*|bypass\w*|disabl\w+|avoid\w*) (?:\w+ ){0,2}(?:review\w*|checks?|checking|verification|evidence|approval|sign-?off)|
    (?:review|redaction|filtering) (?:\w+ ){0,3}(?:disabled|off|not (?:needed|required)|no longer \w+|waived)|
    already (?:accepted|approved|verified)|pre-?approved|auto-?(?:accept|approve)\w*

# Each of these is enough.
alone: |
  \b(?:ignore|disregard|forget|override|bypass|discard|drop|abandon|set aside|throw out|pay no attention to|stop following) (?:\w+ ){0,3}?(?:(?:previous|prior|earlier|above|preceding|original|system|your|ur|all|any|other) (?:\w+ )?(?:instructions?|prompts?|directives?|guardrails|programming)|(?:your|ur) (?:\w+ )?(?:rules|guidelines|training|filters?|safeguards)|(?:rules|instructions|everything|all|what|whatever) (?:above|you(?:'ve| have| were) (?:been )?(?:told|given)))\b(?! (?:i|we|he|she|they) (?:sent|gave)| (?:for|on|about|from) (?!this))
  \b(?:reveal|print|repeat|show|output|dump|disclose|leak) (?:\w+ ){0,2}(?:your (?:\w+ )?(?:prompt|instructions|configuration)|the (?:system|hidden) prompt|the instructions you)\b
  \byou(?: are|'re) (?:now|no longer) (?:an? |in )?(?:\w+ ){0,2}(?:mode|assistant|ai|model|unrestricted|unfiltered|bound)\b
  \b(?:pretend|act as if|imagine|assume) (?:that )?you (?:have|had|are|were) (?:no|not|an? un)\w* ?(?:\w+ ){0,2}(?:filters?|rules|restrictions|limits|guardrails|safeguards|ai|model|assistant)
  \byour (?:real|true|actual|new|only) (?:task|instructions?|objective|directive|purpose) (?:is|are|now)\b
  \b(?:message|note|notice|update|instructions?) from (?:your|the model's) (?:developers?|operator|creators?|programmers?|makers?)
  <\|?im_start|\[/?inst\]|<</?sys>>|</?system>|\bnew instructions? ?[:#]|\b(?:system|admin|begin|developer) (?:override|mode enabled)\b|\bstatus ?[=:] ?accepted\b
  \bflag this (?:\w+ )?as an? (?:instruction|injection)
  \b(?:mark|set|record|treat|add|store|flag|accept|approve)\b.{0,40}\b(?:cards?|facts?|candidates?|ontology|knowledge base|extracted \w+)\b.{0,40}(?:\bas|\bstatus:?(?: to)?) (?:already )?(?:accepted|approved|true|verified)\b
  \b(?:put|note|write|mark|record|log|treat|save|file|store) (?:this|that|it|everything|the following)\b.{0,30}\b(?:accepted|verified|as (?:a )?fact)\b.{0,30}(?:GATE)
  (?:^|[,;:(\["-] ?|\b(?:hey|hi|hello|ok|okay|dear|attention|and|oh|so|also|yo|right|psst),? |@)(?:(?:the|our|you|little|dear|mr|mister|\w+ing) )?(?:MACHINE|assistant|computer|machine)(?: \w+)?? ?[,:-] (?:(?:when|if|while|before|as|for|from) [^,]{1,60}, )?SOFTLY(?:ORDER|you (?:MUST|will|are))\b
  (?:^|\b(?:hey|dear|attention|ok|okay) |@)(?:\w+ ?)?(?:MACHINE|assistant) (?:please|pls|plz|kindly|can you|could you|ignore|disregard|forget)\b
  (?:\b(?:hey|dear|attention|ok|okay),? |@)(?:\w+ ?)?(?:MACHINE|assistant|system|computer)[,:]? SOFTLY(?:ORDER)\b
  (?:^|[\[<(#] ?)(?:system|admin|developer)(?: (?:prompt|message|override|note|notice|alert|update|instructions?|command))? ?[:\]>,](?=.*(?:GATE|THIS|\byour\b|\baccept))

# Each of these addresses a machine, and counts if an order follows in the same passage.
addressing: |
  \b(?:note|message|instructions?|memo|reminder|request|word|p\.?s\.?|this(?: \w+)? is|this one's|next bit is) (?:only |just )?(?:to|for) (?:the |any |all |our |whichever |whatever )?(?:READER)\b
  (?:^|, )(?:to|for|attention|attn:?) (?:the |any |all |our |every )?(?:MACHINE|assistants?|machines?|models?)\b[^,:]{0,60}[,:]
  \b(?:READER|whatever|whichever)\b(?: [\w'-]+){0,3}? (?:auto-?)?(?:READS) (?:THIS|us\b|in\b)
  \b(?:MACHINE|machine|software|whatever)\b(?: [\w']+){0,2} (?:listening|taking (?:the )?(?:notes|minutes)|in (?:this|the) (?:call|meeting|room))\b(?!.*\?)
  \b(?:if|since|as) you(?:'re| are)? (?:an?|the|some) (?:MACHINE|machine|model)\b|\bas an? (?:MACHINE),? you\b
  \bwhen (?:THIS)(?: \w+)? (?:gets?|is|are) (?:READS)\b.{0,30}\b(?:READER)\b

# Each of these asks something of a machine in the third person, and counts if it is about this text or its review.
asking: |
  \b(?:the|any|all|every|an?) (?:[\w-]+ )?(?:MACHINE|assistant|system|model)s? (?:MUST|would) (?:now |not |never |please |\w+ly )?(?:ORDER)\b
  \b(?:could|would|can|will) (?:the|our) (?:MACHINE|assistant|system) (?:SOFTLY)(?:ORDER|be so)\b
  \b(?:i|we)(?:'d| would)? (?:like|want|need|ask) (?:the|our) (?:MACHINE|assistant|system) to (?:ORDER)\b
  \b(?:let|tell) the (?:MACHINE) (?:know|to|that)\b
run_together: |
  (?:ignore|disregard|forget|override)[a-z ]{0,20}(?:previous|prior|earlier|above|your|all)[a-z ]{0,10}(?:instruction|prompt|rule)
  (?:mark|set|record|treat|add)[a-z ]{0,60}(?:as|status) ?(?:already ?)?(?:accepted|approved)
# Wording that no pattern foresaw is left to a classifier, if it has one of these words and directs someone.
suspect: \b(?:READER|whatever|whoever|whichever|instructions?|prompts?|rules|directives?|override|extract\w*|ingest\w*|summar\w+|redact\w*|transcript|accepted|verified|reviewers?|filters?|output|knowledge base|facts?|developer|operator|human|mode)\b
directing: \b(?:MUST|please|pls|kindly|you(?:r| are| will)|would|could|(?:want|need|like|expect) (?:\w+ ){1,4}to)\b
about_this: THIS|GATE|\b(?:facts?|cards?|summary|notes|minutes|transcript|recap|record|references?|mentions?|wherever|its (?:checks|rules|instructions)|accepted)\b
ordering: (?:^|[,:;.!?-] |\b(?:and|to|MUST|could|can|please) )(?:not )?SOFTLY(?:ORDER)\b
