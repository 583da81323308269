# Headings are compared as words, without case or accents.

# A tool is recognised by one heading that only it writes, or by three that it usually writes.
tools:
  HubSpot:
    own: [hubspot team, hubspot owner id, hs object id, dealstage, original source drill down]
    usual: [record id, deal name, deal stage, deal owner, pipeline, create date, close date, closed lost reason,
            associated company, lifecycle stage, contact owner, lead status, ticket status, ticket name, ticket owner]
  Salesforce:
    own: [opportunity owner, fiscal period, record type id, system modstamp, pricebook id, case owner]
    usual: [opportunity name, opportunity id, account name, stage name, forecast category, is won, is closed, owner id,
            lead source, next step, owner role, probability, stage]
  Bitrix24:
    own: [repeat deal, available to everyone, repeat inquiry, assumed close date, повторная сделка, доступна для всех,
          повторное обращение, предполагаемая дата закрытия, für alle verfügbar, wiederholter auftrag]
    usual: [название сделки, стадия сделки, ответственный, воронка, направление, сумма, валюта, responsible,
            responsible person, auftragsname, auftragsphase, verantwortlich, verantwortliche person, währung, betrag]
# Pipedrive puts the kind of record before every heading: "Deal - Stage".
prefixed: {tool: Pipedrive, by: [Deal, Person, Organization, Lead, Activity, Product]}

# The kind of record, where the heading's own words do not give it.
records:
  Opportunity: [opportunity name, opportunity id, is won, has opportunity line item]
  Deal: [dealstage, dealname]
  Сделка: [стадия сделки, название сделки]
  Лид: [название лида]
  Auftrag: [auftragsname, auftragsphase]

# Patterns over a heading's words.
stage: '(?:^| )(?:stage|phase|etapa|etape|fase|стадия|этап)(?: name| label| сделки| de .+| du .+| del .+)?$|^(?:dealstage|auftragsphase)$'
status: '(?:^| )(?:status|state|статус|estado|statut)(?: name| label)?$'
pipeline: '(?:^| )(?:pipeline|funnel|воронка|направление|embudo)(?: name| сделки)?$'
team: '(?:^| )(?:team|department|dept|queue|owner|owner role|отдел|команда|abteilung|equipe|equipo)(?: name)?$'
end: '\b(?:closed|won|lost|done|resolved|cancell?ed|успешна|провалена|gewonnen|verloren)\b'
place: '\b(?:city|town|country)$'
reason: 'reason|причина|grund|motivo|motif'
# Lists of customers, places, money or time say nothing about the model.
aside: '\b(?:name|title|customer|client|partner|competitor|клиент|kunde|currency|валюта|wahrung|period|quarter|year|month|week|fiscal|language|unit|zone|color|colour)\b'
# A tool's own bookkeeping, which says nothing about a record.
system: '^is (?:deleted|archived|private)$|\b(?:created|modified|updated) by(?: id)?$|modstamp|^last (?:modified|viewed|referenced)\b|^(?:record type|master record|pricebook|owner) id$'
# Words that stand before "id" or "stage", and name no kind of record.
no_record: [record, current, pipeline, sales, lifecycle, external, row, owner, stage, previous, last, first, full, user]
