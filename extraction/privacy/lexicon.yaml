# Word lists for redaction. Each is one string of lower-case words.

# Software and its makers, for where no model reads: the screen, mapped columns and the extractor's rules.
tools: >
  adobe adp adyen airbyte airflow airtable alteryx amplitude anaplan android ansible apollo argo ariba asana ashby
  atlassian avalara aws azure bamboohr basecamp bigquery bitbucket bitrix blackline braintree braze brex calendly
  canva carta chargebee chatgpt chorus clari claude clearbit clickhouse clickup cloudflare coda cognos concur
  confluence copilot coupa cvent databricks datadog dbt deel demandbase django docker docusign domo drift dropbox
  dynamics elasticsearch eloqua epic excel expensify figma fireflies fivetran freshdesk freshservice gainsight gemini
  github gitlab gmail gong google grafana greenhouse gusto heroku hibob highspot hootsuite hubspot intacct intercom
  ironclad iterable java jenkins jira kafka kibana klaviyo kubernetes kyriba lattice leandata lever linear linkedin
  linux looker loom magento mailchimp marketo metabase microsoft miro mixpanel mongodb mulesoft mysql navan netsuite
  notion odoo okta onedrive opsgenie oracle otter outlook outreach pagerduty pandadoc pardot paypal pendo personio
  pipedrive postgres postgresql powerpoint procore prometheus python qlik qualtrics quickbooks ramp redis redshift
  rippling sage salesforce salesloft sap segment seismic sendgrid sentry servicenow sfdc sharepoint shipstation shopify
  sisense skype slack smartsheet snowflake splunk stripe tableau telegram terraform tipalti trello twilio typeform
  veeva vercel webex webflow whatsapp wordpress workday wrike xactly xero youtube zapier zendesk zoho zoom zoominfo
  zuora

# A name with one of these after its first word is that of an organisation or a thing.
organisation: >
  inc incorporated llc llp ltd limited plc corp corporation co company gmbh ag sa srl spa bv nv ab oy pty group
  holdings partners associates industries international global technologies technology tech systems solutions software
  services labs lab consulting capital ventures bank insurance financial finance health healthcare medical clinic
  hospital pharma energy motors airlines airways freight logistics shipping transport foods media networks analytics
  data research institute university college school foundation agency studio studios enterprises trading supply
  supplies manufacturing retail store stores hotel hotels cloud platform suite portal dashboard report policy act
  investments investment advisors advisers securities properties realty construction marine chemicals
  clinics pharmaceuticals electric electronics communications publishing press brothers sons trust fund unlimited
  orchestra museum council authority cup cups award awards
  program programme project index score method model law framework protocol

# What stands in a speaker's label or an owner's cell and names no person.
roles: >
  account accounting accounts admin agent all analyst assistant audience billing board bot buyer call caller
  candidate channel chair client compliance conference coordinator customer data delivery department deleted design desk
  development director doctor engineer engineering enablement enterprise everyone executive external facilitator
  facilities field finance fulfilment group guest head help here host hr inside integration interviewee interviewer
  iphone ipad it laptop lead legal logistics manager marketing meeting moderator narrator note notes notetaker office
  operations operator ops owner participant partner partnerships payroll people phone platform presenter procurement
  product purchasing quality queue recruiter recruiting renewals rep representative revenue revops room sales security
  service speaker staff success supplier support system team unassigned unidentified unknown user vendor warehouse
  android assistant ai ceo cfo coo cto vp sdr sdrs bdr ae aes csm emea apac amer americas latam dach north south east
  west central smb

# Rooms, devices, mailboxes and teams that several people share. Apart from the roles, which remembered people's keys leave out.
shared: >
  boardroom huddle floor suite lobby reception kitchen tv display polycom poly mailbox inbox noreply reply notifications
  alerts helpdesk servicedesk info orders invoices payable receivable careers recorder comms infra qa ux

pronouns: me them you us we i other others microphone

# In the name lists, but far more often an ordinary word or a place.
everyday: >
  admiral ale america angel april art asia aspen atlas august aura autumn babe bee berlin bishop bliss boston brandy
  cadence cam canyon charity china cliff colon council crystal dallas dean delta denver diamond doc dove duke easter
  eden ember era essence eta ether eve faith forum france friend gala gene genesis geneva governor grove hall harmony
  haven heaven herb houston hunter india ion ireland israel ivory january jean june justice karma kenya king lady lane
  lawyer lemon liberty london lore march marina mars math max may meadow melody mercy metro mile min miracle nil ninja
  nova paris pastor patience peace penny phoenix prince princess river rod roe rome safari saga santa server sister
  son steward sunday sunshine tab tad tea texas theta trinity van venus victory villa wood yoga york monday tuesday
  wednesday thursday friday saturday february july september october november december jan feb mar apr jun jul aug sep
  sept oct nov dec mon tue tues wed thu thur thurs fri sat sun ok okay yeah yep yup nope hi hey hello bye um uh hmm mm
  mhm oh ah aha ha haha lol wow oops huh gonna wanna gotta kinda sorta dunno cheers pls thx btw fyi asap etc app apps
  demo info admin email emails online website offline onboarding offboarding signup login workflow roadmap dataset
  upsell backend frontend standup sync async repo config api kpi dev devs prod eth im ive ill id dont cant wont didnt
  arent wasnt werent doesnt hasnt havent couldnt wouldnt shouldnt wiki media mart best
  isnt thats whats whos theres youre theyre ll ve re don didn doesn isn wasn aren haven hasn couldn wouldn shouldn

titles: mr mrs ms miss mx dr prof professor sir dame madam herr frau mme mlle monsieur madame sra rev

particles: van von der den de del della di da das do dos du la le bin ibn binti al el ter ten af av zu mac st

# The whole word, or its end, as in Hauptstraße. Abbreviations are given without their full stop.
street_words: >
  street streets st avenue ave av avda avenida road rd lane ln boulevard blvd bd highway hwy parkway pkwy terrace
  crescent strasse straße str rue calle carrer carretera rua praça piazza piazzale viale corso vicolo strada chemin
  allée quai impasse ul ulica utca út útja tér krt rkp náměstí nám třída cesta trg prospekt caddesi sokak jalan paseo
  rúa travessa estrada plaza gränd postbus postfach postboks улица ул проспект οδός λεωφόρος
street_endings: >
  straße strasse str weg gasse platz allee damm ufer straat laan plein gracht kade dreef vej gade stræde vænget veien
  vegen gata gatan vägen gränd katu tie kuja polku braut vegur stræti iela gatvė
# These count only after a house number and a name, as in 12 Mill Way.
weak_street_words: >
  drive dr way place pl court ct square sq close circle row walk gardens grove hill park mews parade loop trail alley
  crossing heights ridge point view green gate wharf quay esplanade broadway route via
