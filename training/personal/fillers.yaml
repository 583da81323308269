tool: >
  Salesforce | HubSpot | Pipedrive | Zoho CRM | Dynamics 365 | SugarCRM | Copper | Close | Attio | Insightly |
  Freshsales | Keap | Nutshell | Capsule | Affinity | Gong | Chorus | Clari | Outreach | Salesloft | Apollo.io |
  ZoomInfo | Lusha | Cognism | Clearbit | Clay | 6sense | Demandbase | Highspot | Seismic | Showpad | Chili Piper |
  Calendly | LeanData | Xactly | CaptivateIQ | PandaDoc | Docusign | Conga | DealHub | Marketo | Pardot | Eloqua |
  Mailchimp | Klaviyo | Braze | Iterable | Customer.io | Brevo | ActiveCampaign | Constant Contact | SendGrid |
  Mailgun | Postmark | Hootsuite | Buffer | Sprout Social | Sprinklr | Semrush | Ahrefs | Moz | Optimizely | Unbounce |
  Hotjar | Fullstory | Amplitude | Mixpanel | Heap | Pendo | PostHog | Google Analytics | Matomo | AppsFlyer |
  Meltwater | Cision | Brandwatch | Cvent | Eventbrite | Typeform | Qualtrics | Zendesk | Intercom | Freshdesk |
  Help Scout | Front | Gorgias | Kustomer | Gladly | Gainsight | ChurnZero | Totango | Planhat | Vitally | Medallia |
  Genesys Cloud | Five9 | Talkdesk | Aircall | Dialpad | RingCentral | Twilio | Vonage | Slack | Microsoft Teams |
  Zoom | Webex | Google Meet | Mattermost | Discord | WhatsApp | Telegram | WeChat | DingTalk | Lark | Outlook | Gmail |
  Thunderbird | Superhuman | Loom | Vidyard | Jira | Confluence | Trello | Asana | monday.com | ClickUp | Wrike |
  Smartsheet | Basecamp | Linear | Shortcut | Notion | Coda | Airtable | Miro | Mural | Lucidchart | Visio |
  Productboard | Aha! | Todoist | Evernote | Obsidian | OneNote | SharePoint | OneDrive | Dropbox | Box | Egnyte |
  Nextcloud | Google Sheets | Excel | PowerPoint | Keynote | LibreOffice | Guru | Glean | Grammarly | DeepL | Harvest |
  QuickBooks | Xero | NetSuite | Sage Intacct | FreshBooks | FreeAgent | MYOB | TallyPrime | DATEV | Exact Online |
  Fortnox | Pennylane | SAP S/4HANA | Oracle Fusion | JD Edwards | PeopleSoft | Epicor Kinetic | Infor M3 | Acumatica |
  Odoo | Unit4 | IFS Cloud | SYSPRO | Business Central | BlackLine | FloQast | Anaplan | Pigment | Planful | Vena |
  OneStream | Hyperion | Workiva | Kyriba | HighRadius | Tipalti | Coupa | Ariba | Jaggaer | Ivalua | Concur |
  Expensify | Ramp | Brex | Pleo | Spendesk | Navan | Dext | Melio | Stripe | Adyen | Braintree | PayPal | Square |
  GoCardless | Mollie | Razorpay | Paystack | M-PESA | Plaid | Chargebee | Recurly | Zuora | Paddle | Avalara | Vertex |
  Carta | Pulley | Bloomberg Terminal | FactSet | PitchBook | Murex | Calypso | Aladdin | Addepar | Temenos Transact |
  Mambu | nCino | Guidewire | Duck Creek | Workday | BambooHR | HiBob | Personio | Rippling | Gusto | Deel | Paylocity |
  Paycom | Dayforce | SuccessFactors | UKG Pro | Kronos | Greenhouse | Lever | Ashby | Workable | iCIMS | Taleo |
  SmartRecruiters | Teamtailor | Bullhorn | Lattice | Culture Amp | 15Five | Leapsome | Docebo | Cornerstone | Moodle |
  Blackboard | Canvas | PowerSchool | Ellucian Banner | Turnitin | Kahoot! | Deputy | When I Work | Checkr | Factorial |
  Darwinbox | Snowflake | Databricks | BigQuery | Redshift | Teradata | Vertica | ClickHouse | DuckDB | PostgreSQL |
  MySQL | MariaDB | SQL Server | SQLite | MongoDB | Cassandra | Redis | DynamoDB | Neo4j | Elasticsearch | CockroachDB |
  Trino | Presto | Athena | Dremio | Starburst | Kafka | Flink | Spark | Hive | Iceberg | dbt | Fivetran | Airbyte |
  Stitch | Matillion | Talend | Informatica | Airflow | Dagster | Prefect | Tableau | Power BI | Looker | Qlik Sense |
  Metabase | Superset | Sigma | Hex | Mode | Domo | Sisense | ThoughtSpot | Cognos | MicroStrategy | Alteryx | KNIME |
  Dataiku | DataRobot | SageMaker | MLflow | Jupyter | RStudio | Stata | SPSS | MATLAB | Minitab | Collibra | Alation |
  Atlan | Monte Carlo | Great Expectations | Hightouch | Census | Segment | RudderStack | Snowplow | Tealium | Reltio |
  Erwin | Luigi | GitHub | GitLab | Bitbucket | Jenkins | CircleCI | TeamCity | Travis CI | Argo CD | Docker |
  Kubernetes | Helm | Terraform | Pulumi | Ansible | Chef | Puppet | Rancher | OpenShift | Heroku | Vercel | Netlify |
  Cloudflare | Fastly | Azure | Supabase | Firebase | Postman | Swagger | Kong | Apigee | SonarQube | Artifactory |
  Gerrit | Selenium | Cypress | Playwright | IntelliJ IDEA | Xcode | Visual Studio Code | LaunchDarkly | Datadog |
  New Relic | Dynatrace | Splunk | Grafana | Prometheus | Kibana | Sentry | Honeycomb | Jaeger | Nagios | Zabbix |
  PagerDuty | Opsgenie | ServiceNow | Freshservice | Ivanti | Jamf Pro | Intune | Kandji | NinjaOne | ConnectWise |
  TeamViewer | Veeam | Rubrik | Okta | Auth0 | Entra ID | Duo | 1Password | Bitwarden | CyberArk | SailPoint |
  CrowdStrike Falcon | SentinelOne | Zscaler | Mimecast | Snyk | Vanta | Drata | Figma | Sketch | Canva | Photoshop |
  Illustrator | InDesign | Premiere Pro | DaVinci Resolve | Blender | Maya | Houdini | Framer | Webflow | WordPress |
  Drupal | Contentful | Sanity | Sitecore | Strapi | Bynder | Shopify | Magento | WooCommerce | BigCommerce |
  PrestaShop | commercetools | Akeneo | Salsify | Algolia | Yotpo | Lightspeed | Toast | Clover | OpenTable |
  SevenRooms | Mews | Cloudbeds | Guesty | Amadeus | Sabre | AutoCAD | Revit | SOLIDWORKS | CATIA | Creo | Teamcenter |
  Windchill | Ansys Fluent | Altium Designer | LabVIEW | Procore | Bluebeam Revu | Primavera P6 | Aconex | Archicad |
  Tekla Structures | ArcGIS | QGIS | Maximo | Fiix | UpKeep | MaintainX | ServiceTitan | Jobber | Simpro | Samsara |
  Geotab | project44 | FourKites | CargoWise | Descartes | Blue Yonder | Kinaxis | ShipStation | Cin7 | Katana |
  Yardi Voyager | AppFolio | Buildium | CoStar | Epic | Cerner | MEDITECH | athenaOne | eClinicalWorks | EMIS Web |
  SystmOne | Dentrix | Cliniko | Doctolib | Veeva Vault | Medidata Rave | REDCap | Benchling | LabWare | MasterControl |
  Clio | iManage | NetDocuments | Relativity | Everlaw | Ironclad | Juro | Icertis | Westlaw | Harvey | OneTrust |
  Archer | Diligent Boards | AuditBoard | Raiser's Edge | Bloomerang | DonorPerfect | CiviCRM | Mindbody | Accela |
  Granicus | Onfido | Sumsub | ComplyAdvantage | Zapier | Make | n8n | Workato | MuleSoft | Boomi | Celigo | UiPath |
  Blue Prism | Power Automate | Celonis | Signavio | Camunda | Appian | Pega | Mendix | OutSystems | Retool | Bubble |
  Quickbase | FileMaker | Jotform | SurveyMonkey | Dovetail | Maze | UserTesting | WalkMe | Otter.ai | Fireflies.ai |
  Fathom | Granola | Descript | ChatGPT | Claude | Gemini | Copilot | Jasper | Perplexity | Pinecone | Weaviate
company: >
  Goldman Sachs | Morgan Stanley | J.P. Morgan | Charles Schwab | Edward Jones | Raymond James | Wells Fargo |
  Merrill Lynch | Julius Baer | Cantor Fitzgerald | T. Rowe Price | Franklin Templeton | Baillie Gifford |
  Hargreaves Lansdown | Ernst & Young | Grant Thornton | Baker Tilly | Oliver Wyman | Roland Berger | Arthur D. Little |
  Booz Allen Hamilton | McKinsey & Company | Alvarez & Marsal | Korn Ferry | Egon Zehnder | Spencer Stuart |
  Robert Half | Michael Page | Robert Walters | Russell Reynolds | Clifford Chance | Baker McKenzie | Latham & Watkins |
  Kirkland & Ellis | Norton Rose Fulbright | Pinsent Masons | Irwin Mitchell | Jones Day | Slaughter and May |
  Hogan Lovells | John Lewis | Marks & Spencer | Harvey Nichols | Fortnum & Mason | Neiman Marcus | David Jones |
  Harvey Norman | Albert Heijn | Fred Meyer | Harris Teeter | Trader Joe's | Tim Hortons | Wendy's | Papa Johns |
  Ben & Jerry's | Bob Evans | Sara Lee | Dr. Oetker | Fisher & Paykel | Clas Ohlson | Ralph Lauren | Calvin Klein |
  Tommy Hilfiger | Hugo Boss | Michael Kors | Kate Spade | Tory Burch | Paul Smith | Ted Baker | Laura Ashley |
  Stella McCartney | Giorgio Armani | Christian Dior | Louis Vuitton | Salvatore Ferragamo | Jimmy Choo | Steve Madden |
  Eddie Bauer | Levi Strauss & Co. | Helly Hansen | Estée Lauder | Elizabeth Arden | Mary Kay | Yves Rocher |
  Jo Malone | Charlotte Tilbury | Fred Perry | Issey Miyake | Georg Jensen | Ethan Allen | John Deere |
  Massey Ferguson | Robert Bosch GmbH | Carl Zeiss | Rolls-Royce | Aston Martin | Harley-Davidson | Lockheed Martin |
  Northrop Grumman | Pratt & Whitney | Hewlett Packard Enterprise | Herman Miller | Sherwin-Williams |
  Stanley Black & Decker | Parker Hannifin | Ingersoll Rand | Kimberly-Clark | Procter & Gamble | Johnson & Johnson |
  Eli Lilly | Bristol Myers Squibb | Boehringer Ingelheim | Becton Dickinson | Smith & Nephew | Pierre Fabre |
  Dr. Reddy's | Larsen & Toubro | Mahindra & Mahindra | Aditya Birla Group | Bang & Olufsen | Balfour Beatty |
  Taylor Wimpey | Morgan Sindall | Mott MacDonald | Laing O'Rourke | Travis Perkins | Knight Frank |
  Cushman & Wakefield | Keller Williams | D.R. Horton | J.B. Hunt | C.H. Robinson | Eddie Stobart | Thomas Cook |
  Arnold Clark | William Hill | Walt Disney | Leo Burnett | Saatchi & Saatchi | Simon & Schuster | McGraw Hill |
  Dow Jones | Dun & Bradstreet | Jack Henry | Henry Schein | Johns Hopkins University | Mayo Clinic |
  Max Planck Society | Marie Curie | Zaha Hadid Architects | Apple | Microsoft | Alphabet | Amazon | Meta | Nvidia |
  Intel | IBM | Cisco | Oracle | Adobe | Qualcomm | Broadcom | Netflix | Uber | Airbnb | Spotify | Samsung Electronics |
  LG Chem | SK hynix | Sony | Panasonic | Hitachi | Fujitsu | Toshiba | Canon | Nintendo | Rakuten | SoftBank | Huawei |
  Tencent | Alibaba | Baidu | Xiaomi | Lenovo | ByteDance | TSMC | Foxconn | ASML | Nokia | Infosys | Wipro | HCLTech |
  Accenture | Capgemini | Cognizant | Atos | KPMG | PwC | Thoughtworks | HSBC | Barclays | NatWest |
  Standard Chartered | BNP Paribas | Société Générale | Crédit Agricole | Deutsche Bank | Commerzbank | UBS | ING |
  Rabobank | Nordea | Danske Bank | Santander | BBVA | UniCredit | Intesa Sanpaolo | Citigroup | Capital One |
  Scotiabank | Itaú Unibanco | Nubank | Bancolombia | Westpac | Macquarie | DBS | Maybank | Bank Mandiri | HDFC Bank |
  Mizuho | Emirates NBD | Ecobank | Absa | Zenith Bank | Allianz | AXA | Aviva | Generali | Swiss Re | MetLife |
  Ping An | Old Mutual | Sanlam | BlackRock | Vanguard | Visa | Mastercard | Revolut | Klarna | Toyota | Hyundai | Kia |
  Volkswagen | BMW | Volvo | Scania | Stellantis | BYD | Geely | Airbus | Embraer | Safran | Thales | Alstom | Siemens |
  ABB | Schneider Electric | Honeywell | Caterpillar | Komatsu | Atlas Copco | Sandvik | KONE | Vestas | Ørsted |
  Equinor | Shell | BP | TotalEnergies | Chevron | Saudi Aramco | Petrobras | Petronas | Iberdrola | Enel |
  National Grid | Eskom | Sasol | Rio Tinto | BHP | Glencore | Vale | ArcelorMittal | POSCO | Cemex | Holcim | BASF |
  Air Liquide | Veolia | Nestlé | Unilever | Danone | PepsiCo | Coca-Cola | Diageo | Mondelez | Grupo Bimbo |
  Arla Foods | Fonterra | Amul | Olam | Walmart | Costco | Target | Tesco | Carrefour | Aldi | Lidl | IKEA | Inditex |
  Uniqlo | Decathlon | Zalando | Shoprite | Mercado Libre | Flipkart | Jumia | Coupang | Gojek | Maersk | DHL | FedEx |
  DP World | Aramex | Lufthansa | Qantas | Ethiopian Airlines | Deutsche Bahn | SNCF | Accor | Vodafone | Telefónica |
  Orange | Verizon | Telstra | Singtel | Safaricom | MTN | Turkcell | Novartis | Sanofi | AstraZeneca | GSK |
  Novo Nordisk | Moderna | Medtronic | Cipla | Bupa | UnitedHealth Group | Cleveland Clinic | NHS England |
  Médecins Sans Frontières | Oxfam | UNICEF | World Bank | Red Cross | Save the Children | WaterAid | BRAC |
  European Commission | HM Revenue & Customs | Transport for London | Environment Agency | Ofcom | NASA | CERN | CSIRO |
  ETH Zurich | Imperial College London | Makerere University | Tsinghua University | University of Cape Town |
  Open University | BBC | Al Jazeera | Financial Times | Elsevier | Publicis Groupe | Dentsu | Gartner | Ipsos |
  Experian | Randstad | Adecco | Sodexo | Securitas | Bureau Veritas | CBRE | Skanska | Veltrana | Quorvia | Zentriq |
  Lumavo | Brixora | Calvexa | Nuvanta | Orbelix | Tavrio | Kestrix | Solvanta | Mirelo | Fendra | Praxella | Yondra |
  Halvix | Cindral | Ostrava Glassworks | Dovetra | Ember & Oak | Wexly | Jostra | Ploomo | Arvento | Korvane |
  Selvion | Trellica | Umbrex | Vantiro | Zolvy | Bravanta | Nimbrel | Elvora | Graniq | Hexomi | Isolane | Kaptiva |
  Lorvex | Movanti | Norlume | Ovanta | Pellucia | Quillon | Rendara | Sorvik | Tessaro | Ulvane | Virelia | Wyndra |
  Xerava Labs | Datawren | Querybird | Schemaloop | Rowhouse Data | Pipewell | Metricfold | Lakeshift | Tablewise |
  Streamnook | Vectorhaus | Graphlark | Cohortly | Signalmint | Joinery Analytics | Parquet Labs | Nullpoint AI |
  Tidemark Data | Lineage Works | Bytemeadow | Cloudthistle | Modelyard | Inferra | Tensorgate | Syncfern | Ledgerloop |
  Stackmoor | Factgrove | Dashkite | Indexa Systems | Sparrow Metrics | Deepfield ML | Kernelway | Batchlight |
  OpenTrellis | DataQuay | FlowHarbor | PivotNest | InsightForge | TrueColumn | ClearCohort | brightquery |
  loopwise.io | Tallyfox.ai | Gridlet | Ontolo HQ | Entity Nine | Northstar Telemetry | Blue Heron Data |
  Second Order Labs | Plaintext Software | Northgate Logistics | Harbourline Freight | Redwood Haulage |
  Silverbirch Foods | Ironbridge Castings | Bluewater Marine | Oakhaven Homes | Stonecroft Capital | Greenacre Farms |
  Westmere Energy | Copperleaf Hotels | Highmoor Water | Brightwell Insurance | Clearbrook Packaging | Foxglove Retail |
  Kingfisher Couriers | Larkspur Biotech | Millrace Textiles | Pinecrest Timber | Ravenhill Security |
  Saltmarsh Brewing | Thornfield Estates | Windward Aviation | Amberley Motors | Basalt Mining | Cobalt Robotics |
  Driftwood Media | Evergreen Recycling | Fairwind Shipping | Granite Mutual | Halcyon Travel | Indigo Apparel |
  Juniper Lending | Keystone Fabrication | Lantern Publishing | Meridian Rail | Nightjar Games | Orchard Payments |
  Palisade Networks | Quayside Seafoods | Ridgeback Outdoors | Summit Elevators | Tamarack Paper | Upland Dairy |
  Vermilion Coatings | Wildflower Cosmetics | Yellowfin Charters | Zephyr Turbines | Baobab Telecom | Monsoon Agritech |
  Altamira Holdings Inc. | Corvane Systems, Inc. | Prairie Fork Equipment Inc | Lakehead Plastics Corp. |
  Redrock Drilling LLC | Tri-County Paving LLC | Bayline Medical Devices Inc. | Sunbelt Cold Storage Co. |
  Cascadia Millwork Inc | Front Range Solar LLC | Aldermoor Engineering Ltd | Pennine Fasteners Ltd |
  Cotswold Fine Foods Limited | Tyneside Valves Ltd. | Wessex Utilities plc | Clydebank Composites Ltd |
  Fenland Growers Ltd | Severn Tooling Limited | Mersey Bulk Handling Ltd | Albion Advisory LLP |
  Rheintal Maschinenbau GmbH | Nordlicht Software GmbH | Alpenblick Reisen AG | Elbufer Logistik GmbH & Co. KG |
  Feinwerk Optik GmbH | Sonnenhof Energie eG | Waldkraft Holzbau GmbH | Taunus Pharma AG | Kranich Digital UG |
  Seeland Präzision AG | Lumière Conseil SARL | Ateliers du Rhône SA | Belrive Assurances SAS |
  Transportes del Norte S.A. | Viñedos Altos S.L. | Grupo Solmar | Officine Lariane S.p.A. | Tessuti Aurora S.r.l. |
  Polderlicht B.V. | Maasoever Techniek N.V. | Fjordkraft Marine AS | Norrsken Verktyg AB | Kuusamo Puu Oy |
  Havblik Design ApS | Wisła Meble Sp. z o.o. | Vltava Strojírny s.r.o. | Serra Azul Alimentos Ltda |
  Southern Reef Pty Ltd | Merlion Components Pte Ltd | Deccan Polymers Pvt. Ltd. | Hartley & Sons | Okafor & Sons Ltd |
  Whitcombe & Daughters | Brennan Brothers | Pruitt & Vance LLP | Ashworth & Co. | Lindqvist & Partners |
  Moreau et Fils | Keller & Söhne GmbH | Hermanos Quiroga | Fratelli Bellandi | Dunmore & Pike | Haddad Trading Co. |
  Mehta & Associates | Tolliver Roofing | Garrity Plumbing & Heating | Nakamura Precision | Osei Freight |
  Kowalczyk Bakery | Delacroix Interiors | Abernathy Funeral Home | Fairbanks Crowe | Sutter Lowell Partners |
  Pemberton Hale | Marlowe Finch Ltd | Radley Stokes Solicitors | Thackeray & Sons Joinery | Vasquez Landscaping |
  Chen Brothers Wholesale | O'Dwyer Plant Hire | MacAskill Fisheries | Bergstrom Tool & Die | Castellano's Deli |
  Rosie's Kitchen | Big Al's Tyres | Yilmaz Tekstil | Van der Meer Bloemen | Sandhu Transport | Petrakis Shipping |
  Winslow Family Office | Calloway Group | Ingram Voss Architects | Beaumont Reid Wealth | Lockhart & Grey |
  Dlamini Attorneys | Farrow Kemp Surveyors | Tanaka Shoji K.K. | Novak Auto Body | Gallagher & Sons Builders |
  Ellery Trust | Riverside Family Clinic | Maple Grove Dental | St. Brendan's Hospital | Lakeview Orthopaedics |
  Northside Veterinary Centre | Harbour Eye Clinic | Willowbank Care Home | Cedar Ridge Pediatrics |
  Parkway Physiotherapy | Sunrise Fertility Centre | Elm Street Surgery | Mercy Valley Health | Clínica Santa Lucía |
  Klinik am Stadtpark | Bayside Imaging | Meadowlark Hospice | Three Rivers Medical Group | Kingsway Pharmacy |
  Open Door Counselling | Highland Urgent Care | Oakfield Primary School | St. Agnes Academy | Westbrook High School |
  Little Acorns Nursery | Northfield Community College | Eastvale School District | Lakeshore Polytechnic |
  Hillcrest Montessori | Lycée des Trois Ponts | Colegio San Rafael | Brightpath Tutoring |
  Coastal Institute of Technology | Greenhill Grammar | Riverbend University | Beacon Learning Trust |
  International School of the Lakes | Southbank Language Centre | Ironwood Charter School | Kingsmead Sixth Form |
  Summit Driving School | Ashford Vale Borough Council | Pine County Sheriff's Office | Metro Transit Authority |
  Eastern Ports Agency | Office of Rural Affairs | Harbour City Libraries | Upper Valley Food Bank |
  Safe Harbour Housing Association | Friends of the Estuary | Millbrook Credit Union | Paper Kite Creative |
  Loud Mouse Media | Studio Ochre | Bold & Brief | Tin Roof Films | Hello Magpie | Northern Soul PR | Pixel Orchard |
  Salt + Signal | Forty Winks Agency | Red Thread Consulting | Good Egg Recruitment | TalentBridge Staffing |
  Blank Slate Design | Six Degrees Events | Wordsmiths Translation | Bright Side Digital | Odd Duck Studio |
  Half Moon Research | Upstream Partners | Acme Corp | Globex | Initech | Contoso | Fabrikam | Northwind Traders |
  Tailspin Toys | Adventure Works | Wide World Importers | Woodgrove Bank | KLM Cargo | BRT Industries |
  JDK Electrical | A1 Scaffolding | 3Rivers Capital | 24Seven Facilities | MRX Labs | TQS Group | Nine Elms Ventures |
  East 42 Holdings | The Corner Bakery | The Old Mill Inn | The Bicycle Works | The Print Room | The Green Grocer |
  Café Marigold | Hotel Miramar | Urban Paws | Peak Fitness | Daily Grind Coffee | Savanna Microfinance |
  Kilima Tea Estates | Lagoon Power Nigeria Ltd | Sahel Agro | Zambezi Cement | Karoo Wool Co-op |
  Nile Delta Fertilisers | Atlas Maroc Logistique | Al Waha Contracting LLC | Gulf Pearl Trading FZE | Cedarline Bank |
  Anatolia Gıda A.Ş. | Caspian Pipe Services | Steppe Grain JSC | Silk Route Cargo | Indus Looms | Sahyadri Infotech |
  Padma Garments Ltd | Ceylon Spice Traders | Himal Hydro | Mekong Fresh JSC | Siam Lotus Hospitality |
  PT Nusantara Karya | Sinar Maju Sdn Bhd | Luzon Builders Inc. | Golden Crane Electronics Co., Ltd. |
  Hanbit Materials | Sakura Seiki | Jade River Capital | Pacific Atoll Airways | Kauri Coast Honey |
  Outback Fleet Services | Andes Cobre SpA | Pampa Semillas | Caribe Sol Resorts | Maple North Insurance |
  Tundra Air Cargo | Baltic Amber Foods | Danube Barge Lines | Aegean Ferries Group | Finlo | Payvera |
  Shipmondo Nordic | Medora Health | Agrivo | Voltanna | Rentiva | Edumo | Insurely Group | Carbonest | Heineken |
  Carlsberg | Ferrero | Barilla | Lavazza | Kraft Heinz | General Mills | Cargill | Tyson Foods | Suntory | Kikkoman |
  Jollibee | Thai Union | Almarai | Natura | Falabella | Woolworths | Wesfarmers | Loblaw | Kroger | Home Depot |
  Best Buy | Nike | Adidas | LEGO | Electrolux | Miele | Haier | Daikin | Bridgestone | Michelin | Pirelli |
  Continental | Denso | Magna International | Ryanair | easyJet | Delta Air Lines | Qatar Airways | Cathay Pacific |
  Union Pacific | Royal Mail | Swisscom | Telenor | Ooredoo | Bharti Airtel | América Móvil | Naspers | Kaspi.kz |
  Vinamilk | Anvilworks | Brackenridge Tools Inc. | Cinderpath Studios | Dunewater Desalination | Eastlight Optics Ltd |
  Fernway Nurseries | Glasswing Therapeutics | Hollowell & Sons | Inkwell Stationers | Jetty Road Cellars |
  Kilnworth Ceramics | Longacre Storage | Mossgate Property Ltd | Netherby Feeds | Oxbow Environmental |
  Plumbline Surveys | Quarterdeck Yachts | Rookery Books | Slatehill Aggregates | Tollgate Parking | Underhill Cabling |
  Vantage Point Drones | Wheelhouse Bikes | Yarrow Botanicals | Zinc Alley Records | Auralis Hearing |
  Bergquell Getränke GmbH | Cortavia | Delmora Foods Inc | Estuary Dental Partners | Frachtwerk Süd GmbH |
  Gannet Offshore AS | Hearthside Senior Living | Ivorygate School | Jacaranda Women's Clinic | Kettlewell & Sons Ltd |
  Lattico Data | Mapwright | Nordkai Terminal GmbH | Opaline Skincare | Probelytics | Quantafold AI | Rivetline |
  Sundial Payroll Services | Thistledown Wool Co. | Unibrace Orthotics | Verdanta Agro | Whitlow Creative Agency |
  Yieldmark Analytics | Zanzi Mobile Money
team: >
  Sales | Marketing | Finance | Legal | Engineering | Product | Design | Operations | Procurement | Payroll | Treasury |
  Tax | Compliance | Risk | Security | Facilities | Logistics | Manufacturing | Maintenance | Research |
  Communications | Partnerships | Support | Billing | Collections | Underwriting | Claims | Actuarial | Admissions |
  Fundraising | Merchandising | Editorial | Dispatch | Housekeeping | Catering | Pharmacy | Radiology | Pathology |
  Nursing | Estates | HR | IT | QA | R&D | FP&A | RevOps | DevOps | SecOps | PMO | GTM | Human Resources |
  People Operations | People & Culture | Talent Acquisition | Learning and Development | Total Rewards |
  Employee Relations | Workforce Planning | Internal Audit | Accounts Payable | Accounts Receivable | Credit Control |
  Group Finance | Financial Reporting | Investor Relations | Corporate Development | Corporate Strategy |
  Company Secretariat | Public Affairs | Government Relations | Customer Success | Customer Care | Customer Experience |
  Customer Onboarding | Professional Services | Technical Support | Field Service | Inside Sales | Field Sales |
  Enterprise Sales | Mid-Market Sales | Channel Sales | Sales Operations | Sales Enablement | Sales Development |
  Deal Desk | Bid Management | Key Accounts | Renewals | Pre-Sales | Demand Generation | Product Marketing |
  Brand Studio | Content Marketing | Growth | Lifecycle Marketing | Paid Media | Events Team | Market Research |
  Press Office | Data Platform | Data Engineering | Data Science | Data Governance | Analytics Engineering |
  Business Intelligence | Machine Learning | Master Data Management | Insights & Analytics | Decision Science |
  Platform Engineering | Site Reliability | Cloud Infrastructure | Network Operations | Developer Experience |
  Release Engineering | Mobile Team | Web Team | Backend Guild | Frontend Chapter | Payments Squad | Checkout Squad |
  Search & Discovery | Identity and Access | Core Services | Integrations | Enterprise Architecture | Business Systems |
  End User Computing | Service Management | Information Security | Red Team | Incident Response | Privacy Office |
  Trust & Safety | Fraud Operations | Financial Crime | Regulatory Affairs | Quality Assurance | Quality Control |
  User Research | Design Systems | Technical Writing | Localisation | Developer Relations | Hardware Engineering |
  Firmware | Test Automation | Applied Research | Innovation Lab | Supply Chain | Demand Planning | Inventory Control |
  Strategic Sourcing | Vendor Management | Warehouse Operations | Goods In | Fleet Management | Transport Planning |
  Last Mile | Customs & Trade | Order Management | Returns | Production Planning | Process Engineering |
  Continuous Improvement | Health and Safety | Sustainability | Tool Room | Night Shift | Store Operations |
  Category Management | E-commerce | Loss Prevention | Buying | Pricing | Revenue Management | Front Office |
  Middle Office | Back Office | Retail Banking | Commercial Lending | Wealth Management | Capital Markets |
  Credit Risk | Loan Servicing | Trade Finance | Fund Accounting | Reinsurance | Policy Administration |
  Clinical Operations | Medical Affairs | Pharmacovigilance | Biostatistics | Patient Access | Revenue Cycle |
  Medical Records | Emergency Department | Intensive Care | Outpatients | Student Services | Academic Registry |
  Alumni Relations | Library Services | Grants Office | Faculty of Science | Adult Social Care |
  Planning and Building Control | Public Works | Parks and Recreation | Environmental Health | Housing Services |
  Monitoring and Evaluation | Volunteer Services | Major Gifts | Property Management | Leasing | Estimating |
  Capital Projects | Asset Management | Executive Office | Senior Leadership Team | Board of Directors |
  Audit Committee | Steering Committee | Change Advisory Board | Works Council | Transformation Office |
  Shared Services | Centre of Excellence | EMEA Sales | APAC Marketing | LATAM Operations | North America Finance |
  DACH Team | Nordics Commercial | UK&I Support | Tier 2 Support | Team Phoenix | Team Atlas | Tiger Team | Pod 4 |
  Guest Relations | Food & Beverage | Reservations | Ground Operations | Crew Scheduling | Network Planning |
  Contract Management | Legal Operations
role: >
  Facilitator | Interviewer | Interviewee | Customer | Client | Host | Co-host | Moderator | Presenter | Panelist |
  Guest | Attendee | Participant | Observer | Chair | Vice Chair | Note Taker | Scribe | Timekeeper | Organizer |
  Caller | Agent | Operator | Respondent | Candidate | Prospect | Vendor | Supplier | Partner | Sponsor | Stakeholder |
  Reviewer | Approver | Requester | Assignee | Interpreter | Narrator | Trainer | Trainee | Mentor | Coach | Patient |
  Witness | Member | Volunteer | Subject Matter Expert | Decision Maker | Champion | Economic Buyer | End User | CEO |
  CFO | COO | CTO | CIO | CMO | CISO | Chief Revenue Officer | Chief Data Officer | Chief People Officer |
  Chief of Staff | President | Founder | Co-founder | Owner | Managing Director | General Manager | Executive Director |
  Non-Executive Director | Trustee | Treasurer | Company Secretary | General Counsel | Managing Partner |
  Country Manager | Regional Director | VP of Sales | VP Engineering | SVP Operations | Head of Data | Head of Product |
  Head of Growth | Director of Finance | Marketing Director | IT Director | Team Lead | Supervisor |
  Executive Assistant | Office Manager | Receptionist | Administrator | Intern | Apprentice | Contractor | Consultant |
  Senior Associate | Principal | Advisor | Coordinator | Analyst | Account Executive | Account Manager |
  Key Account Director | Sales Development Representative | Sales Rep | Sales Engineer | Solutions Consultant |
  Business Development Manager | Customer Success Manager | Support Specialist | Implementation Manager |
  Renewals Manager | Partner Manager | RevOps Lead | Bid Writer | Brand Manager | Copywriter | Content Strategist |
  Art Director | Graphic Designer | Media Planner | Community Manager | Press Officer | Event Planner | SEO Specialist |
  Financial Controller | Management Accountant | Bookkeeper | Auditor | Payroll Officer | Credit Analyst | Tax Manager |
  Finance Business Partner | Accounts Clerk | Portfolio Manager | Trader | Underwriter | Actuary | Claims Adjuster |
  Loan Officer | Broker | Compliance Officer | Risk Manager | Paralegal | Solicitor | Attorney |
  Data Protection Officer | Recruiter | HR Business Partner | Hiring Manager | Software Engineer | Staff Engineer |
  Engineering Manager | Tech Lead | Frontend Developer | Backend Developer | QA Tester | Site Reliability Engineer |
  Solutions Architect | Enterprise Architect | Database Administrator | Systems Administrator | Network Engineer |
  Security Analyst | Help Desk Technician | Data Engineer | Data Scientist | Data Analyst | Data Steward |
  Analytics Engineer | BI Developer | Business Analyst | Product Manager | Product Owner | Scrum Master |
  Project Manager | Programme Manager | Delivery Lead | Release Manager | Incident Commander | UX Researcher |
  Product Designer | Technical Writer | Research Scientist | Lab Technician | Statistician | Economist | Editor |
  Producer | Reporter | Translator | Librarian | Archivist | Curator | Teacher | Head Teacher | Lecturer | Professor |
  Dean | Registrar | Operations Manager | Plant Manager | Shift Leader | Foreman | Machine Operator |
  Quality Inspector | Maintenance Planner | Electrician | Mechanic | Field Technician | Site Manager |
  Quantity Surveyor | Civil Engineer | Estimator | Safety Officer | Buyer | Category Manager | Demand Planner |
  Warehouse Manager | Dispatcher | Driver | Fleet Manager | Customs Broker | Store Manager | Cashier | Merchandiser |
  Head Chef | Concierge | Duty Manager | Property Manager | Letting Agent | Physician | Surgeon | General Practitioner |
  Charge Nurse | Nurse Practitioner | Midwife | Pharmacist | Physiotherapist | Dentist | Veterinarian |
  Practice Manager | Clinical Lead | Social Worker | Case Manager | Policy Officer | Town Clerk | Councillor |
  Grants Manager | Agronomist
label: >
  Boardroom 3rd Floor | Lisbon Huddle 2 | Poly Studio X50 | Main Boardroom | Conference Room A | Conference Room B |
  Meeting Room 4 | Room 2.14 | Room 101 | Training Room East | Executive Suite | War Room | The Fishbowl | The Library |
  The Loft | Town Hall Stage | Auditorium | Phone Booth 3 | Focus Pod 7 | Quiet Room | London Office | Berlin HQ |
  NYC 12 West | SF-4-Golden Gate | Singapore Boardroom | Nairobi Hub | Sydney Harbour Room | Toronto Lakeview (8) |
  Austin Large Conf | Dublin Liffey Room | Paris Salle 2 | Sala de Juntas | Besprechungsraum 1 | Vergaderzaal Noord |
  Tokyo 21F Fuji | Bangalore Floor 5 | Everest Room | Kilimanjaro (12 seats) | Maple Room | Orion Conference |
  Turing Room | Lovelace Meeting Room | Curie Lab | Darwin Suite | Plant 2 Control Room | Warehouse Office |
  Site Cabin | Ward 6 Seminar Room | Lecture Theatre 1 | Reception Desk | Logitech Rally Bar | Logitech Tap |
  Neat Bar Pro | Neat Board | Cisco Room Kit | Webex Board 55 | Cisco Desk Pro | Yealink MeetingBar A30 |
  Poly Trio 8800 | Polycom SoundStation | Jabra PanaCast 50 | Meeting Owl 3 | Surface Hub 2S | Crestron Flex | DTEN D7 |
  Zoom Room | Teams Room 05 | Google Meet Hardware | ClickShare | Apple TV | iPhone | iPhone (2) | iPad Pro |
  Galaxy S23 | Pixel 8 | Samsung SM-G991B | MacBook Air | ThinkPad X1 | DESKTOP-7KQ2M | Android Device | Lobby Display |
  Front Desk iPad | Loaner Laptop | Presenter PC | AV Booth | Ceiling Mic | Room Audio | Screen Share | Dial-in User |
  Call-in User 2 | Phone Participant | Unknown Caller | Wireless Caller | Anonymous | Guest 1 | Zoom User |
  Unidentified Speaker | Conference Bridge | SIP Gateway | Live Stream | Northgate Accounts Payable | IT Service Desk |
  no-reply | noreply | Do Not Reply | Mailer Daemon | Mail Delivery Subsystem | Postmaster | Webmaster | info |
  Sales Enquiries | General Enquiries | Customer Services | Support Team | Help Desk | Billing Department | Invoices |
  Remittance Advice | Credit Control Team | Payroll Inbox | HR Helpdesk | Ask HR | Careers | Recruiting Team |
  Benefits Centre | Travel Desk | Expenses Admin | Purchasing Office | Supplier Onboarding | Vendor Portal |
  Legal Notices | Contracts Mailbox | Privacy Requests | Compliance Hotline | Security Alerts | Abuse Desk |
  Facilities Helpdesk | Post Room | Media Enquiries | Internal Comms | Office of the CEO | Investor Updates |
  Order Confirmations | Shipping Updates | Returns Desk | Warranty Claims | Bookings | Appointments Line |
  Admissions Office | Membership Services | Harbourline Dispatch | Oakhaven Lettings | Westmere Energy Billing |
  Brightwell Claims Team | Copperleaf Reservations | Veltrana Support | Quorvia Sales | Datawren Customer Success |
  Acme Procurement | Contoso IT | Riverside Clinic Reception | Oakfield School Office | Meridian Rail Tenders |
  Granite Mutual Renewals | Foxglove Orders | Hartley & Sons Accounts | Pinecrest Trade Counter | Lumavo Onboarding |
  The Zentriq Team | Stonecroft Investor Services | Stripe Receipts | GitHub Notifications | Jira Automation |
  Confluence Digest | Google Calendar | Microsoft Outlook | Docusign System | Workday Notifications |
  Salesforce Reports | HubSpot Forms | Zendesk Triggers | LinkedIn Job Alerts | AWS Billing | Azure DevOps |
  Okta Admin | PagerDuty Alerts | Datadog Monitor | Concur Approvals | Calendly Reminders | SharePoint Online |
  Weekly Digest | Product Updates | Events Newsletter | Status Page | Voicemail Service | Fax Server |
  Scanner 2nd Floor | Xerox WorkCentre | Backup Report | Quarantine Summary | Otter.ai Notetaker | OtterPilot |
  Fireflies.ai Notetaker | Fathom Notetaker | Gong Recorder | Chorus Notetaker | Read.ai Meeting Notes |
  tl;dv Recorder | Avoma Assistant | Grain Recorder | MeetGeek Notetaker | Sembly Agent | Fellow Note Taker |
  Clari Copilot | Zoom AI Companion | Gemini Notes | Notta Bot | Recall Bot | Meeting Recorder | Recording Bot |
  Transcription Service | Live Captions | AI Notetaker | Sales Call Recorder | Compliance Recording | Slackbot |
  Workflow Builder | Standup Bot | Geekbot | Dependabot | Renovate Bot | github-actions | Deploy Bot | Build Server |
  Release Bot | Triage Bot | Welcome Bot | Virtual Assistant | Chat Assistant | Auto Attendant | IVR | Auto Responder |
  Scheduling Assistant | Approval Workflow | System | System Administrator | Integration User | API User |
  Automated Process | Data Loader | All Staff | All Hands | Everyone | All Managers | Leadership Team | Exec Staff |
  Board Members | Finance All | Engineering Leads | Sales Floor | Marketing Crew | Product Council |
  Design Review Group | Data Guild | Architecture Forum | Project Falcon Team | Steering Group |
  Migration Working Group | On-Call Engineers | Duty Managers | Fire Wardens | First Aiders | Social Committee |
  New Starters | Summer Interns | Graduate Cohort | Remote Employees | Madrid Staff | Night Crew |
  Store Managers North | Regional Leads | External Auditors | Outside Counsel | Client Team | Vendor Side |
  Agency Partners | Beta Testers | Customer Advisory Board | Interview Panel | Hiring Committee |
  Undisclosed Recipients | Multiple Speakers | Audience | Breakout Group 3 | Table 5 | DL-Finance-EMEA | dev-announce |
  ops-alerts | Parents Association | Alumni Network | EMEA Inbound Queue | Unassigned | APAC Lead Queue |
  AMER Enterprise Pool | LATAM Partner Leads | DACH Mid-Market | UKI Round Robin | Nordics Territory | West Coast SMB |
  Named Accounts Pool | House Account | Open Territory | Default Owner | Default Lead Queue | Web Leads |
  Trade Show Leads | Marketing Nurture | Recycled Leads | Disqualified Queue | SDR Pool | Outbound Pod 2 |
  Renewals Queue | Churn Risk Desk | Digital Success Pool | Self-Serve Accounts | Channel Desk | Deal Desk Approvals |
  Pricing Review Queue | Legal Review Queue | Tier 1 Queue | Tier 3 Escalations | Priority Support | After Hours Queue |
  Weekend Cover | Spanish Language Queue | Billing Disputes | Refund Requests | Fraud Review | KYC Backlog |
  Claims Intake | Field Dispatch Queue | Triage Inbox | Pending Assignment | Needs Routing | No Owner |
  Former Employee | Deactivated User | Migration Account | CRM Admin | Duplicate Holding Queue
thing: >
  Depot Refit | Project Falcon | Project Aurora | Project Juniper | Project Bluebird | Project Everest |
  Project Mercury | Project Lighthouse | Project Kestrel | Project Titan | Project Willow | Project Nova |
  Project Keystone | Project Orion | Project Amber | Operation Clean Slate | Horizon Programme | North Star Initiative |
  Apollo Phase 2 | Atlas Rollout | Warehouse Expansion | Fleet Renewal | Office Relocation | Cloud Migration |
  ERP Upgrade | CRM Cleanup | Website Redesign | Brand Refresh | Network Overhaul | Data Centre Exit |
  Roof Replacement | Solar Retrofit | Store Remodel | Line 3 Automation | Cold Chain Pilot | Harbour Dredging |
  Bridge Inspection | Campus Wi-Fi | Clinic Fit-Out | Boiler Replacement | Smart Meter Rollout | Payroll Consolidation |
  Laptop Refresh | Portal Relaunch | Mobile App Launch | Billing Replatform | Lobby Renovation | Kitchen Upgrade |
  Yard Resurfacing | Signage Package | Annual Renewal | Enterprise Upsell | Seat Expansion | Multi-Year Extension |
  Paid Pilot | Proof of Concept | New Logo | Competitive Takeout | Regional Rollout | Global Framework |
  Support Add-On | Licence True-Up | Early Renewal | Win-Back Offer | Partner Referral | Q3 Expansion | FY26 Renewal |
  Spring Campaign | Black Friday | Holiday Promo | Back to School | Summer Clearance | Customer Summit |
  Roadshow Series | Launch Webinar | Welcome Series | Loyalty Scheme | Referral Bonus | Trade Show | Organic Search |
  Paid Social | Direct Mail | Cold Outbound | Demo Request | Free Trial | Contact Form | Word of Mouth |
  Content Download | Abandoned Cart | Volume Discount | Managed Services | Advisory Retainer | Training Bundle |
  Security Assessment | Discovery Workshop | Health Check | Site Survey | Spare Parts Order | Maintenance Contract |
  Equipment Lease | Closed Won | Closed Lost | Prospecting | Qualification | Discovery | Needs Analysis |
  Value Proposition | Demo Scheduled | Proposal Sent | Negotiation | Verbal Commit | Contract Sent | Legal Review |
  Awaiting Signature | Best Case | Commit | Omitted | Nurture | Marketing Qualified | Sales Accepted | Technical Win |
  No Decision | Gone Dark | On Hold | In Progress | Not Started | Under Review | Pending Approval | Ready for Test |
  Blocked | Done | Backlog | Resolved | Reopened | Escalated | Waiting on Customer | At Risk | On Track | Past Due |
  Paid in Full | Partially Shipped | Out for Delivery | Back Ordered | Written Off | Phone Screen | Final Interview |
  Offer Accepted | Go Live | Hypercare | Archived | Net Revenue Retention | Gross Margin | Annual Recurring Revenue |
  Monthly Active Users | Customer Lifetime Value | Acquisition Cost | Churn Rate | Win Rate | Pipeline Coverage |
  Average Deal Size | Sales Cycle Length | Quota Attainment | Net Promoter Score | First Response Time |
  Average Handle Time | First Contact Resolution | Ticket Volume | Conversion Rate | Bounce Rate | Cost per Click |
  Return on Ad Spend | Average Order Value | Basket Size | Same Store Sales | Footfall | Inventory Turns | Fill Rate |
  On-Time Delivery | Lead Time | Cycle Time | First Pass Yield | Scrap Rate | Unplanned Downtime |
  Days Sales Outstanding | Free Cash Flow | Burn Rate | Operating Income | Working Capital | Deferred Revenue |
  Budget Variance | Headcount | Time to Hire | Staff Turnover | Billable Utilisation | Occupancy Rate | Loss Ratio |
  Length of Stay | Error Budget | Market Share | Carbon Intensity | Order to Cash | Procure to Pay | Record to Report |
  Hire to Retire | Month-End Close | Bank Reconciliation | Invoice Matching | Revenue Recognition | Expense Approval |
  Budget Planning | Cash Forecasting | Credit Check | Lead Routing | Territory Planning | Account Handover |
  Quarterly Business Review | Employee Onboarding | Performance Review | Succession Planning | Exit Interview |
  Background Screening | Open Enrollment | Change Control | Incident Management | Root Cause Analysis |
  Disaster Recovery | Access Review | Penetration Test | Sprint Planning | Backlog Grooming | Code Freeze |
  User Acceptance Testing | Design Review | Daily Standup | Cycle Count | Stock Transfer | Goods Receipt |
  Pick and Pack | Route Planning | Customs Clearance | Preventive Maintenance | Batch Release | Supplier Audit |
  Due Diligence | Claims Handling | Patient Intake | Discharge Planning | Grant Reporting | Tender Evaluation |
  Product Recall | Master Services Agreement | Statement of Work | Purchase Order | Order Form | Credit Note |
  Delivery Note | Bill of Lading | Bill of Materials | Packing List | Rate Card | Price Book | Term Sheet |
  Letter of Intent | Non-Disclosure Agreement | Data Processing Addendum | Service Level Agreement |
  Request for Proposal | Business Case | Project Charter | Risk Register | Decision Log | Meeting Minutes | Board Pack |
  Annual Report | Balance Sheet | Trial Balance | General Ledger | Chart of Accounts | Aged Debtors | Tax Return |
  Employee Handbook | Code of Conduct | Offer Letter | Org Chart | Travel Policy | Style Guide | Release Notes |
  Product Roadmap | Test Plan | Runbook | Data Dictionary | Security Questionnaire | Mutual Action Plan | Battle Card |
  Case Study | White Paper | Pitch Deck | Floor Plan | Method Statement | Safety Data Sheet | Starter Plan |
  Growth Tier | Business Plus | Enterprise Edition | Premium Support | Gold Package | Silver Cover | Platinum Care |
  Team Licence | Developer Seat | Analytics Module | Reporting Suite | Audit Trail | Single Sign-On | Extra Storage |
  Sandbox Environment | API Gateway | Edge Router | Smart Thermostat | Barcode Scanner | Label Printer | Standing Desk |
  Task Chair | Docking Station | Wireless Headset | Hydraulic Pump | Ball Valve | Drive Belt | Steel Bracket |
  Copper Pipe | Pallet Wrap | Safety Boots | Nitrile Gloves | Oak Flooring | Ceramic Tile | Trail Runner | Rain Jacket |
  Canvas Tote | Dark Roast | Earl Grey | Oat Milk | Sparkling Water | Gift Card | Season Ticket | Deluxe King |
  Term Life | Fixed Rate Mortgage | Business Checking | Fibre Broadband | Extended Warranty | Customer Master |
  Sales Orders | Line Items | Product Catalogue | Supplier List | Cost Centre | Business Unit | Legal Entity |
  Billing Account | Shipping Address | Payment Terms | Exchange Rates | Fiscal Calendar | Account Owner | Close Date |
  Lead Source | Next Step | Lost Reason | Renewal Date | Contract Value | Unit Price | Serial Number | Work Order |
  Service Request | Asset Register | Event Stream | Staging Layer | Gold Tables | Semantic Model | Golden Record |
  Customer 360 | Executive Dashboard | Weekly Flash | Cohort Analysis | Funnel Report | Forecast Rollup | Churn Model |
  Lead Score | Health Score | Nightly Load | Schema Change | Data Contract | Retention Policy | Consent Log |
  Usage Export | Feature Flag | Dark Mode | Bulk Import | Saved Search | Admin Console | Office Supplies |
  Professional Fees | Travel and Subsistence | Software Subscriptions | Rent and Rates | Freight Charges | Bad Debt |
  Petty Cash | Accrued Expenses | Fixed Assets | Raw Materials | Finished Goods | Capital Expenditure |
  Sales Commission | Annual Leave | Parental Leave | Sick Pay | Overtime | Pension Contribution | Share Options |
  Public Sector | Financial Services | Life Sciences | Higher Education | Consumer Goods | Small Business |
  Strategic Accounts | Emerging Markets | Northern Region | Central Depot | Net Thirty | Wire Transfer | Direct Debit |
  Next Day Delivery | Click and Collect | High Priority | Critical Defect | Feature Request | Password Reset |
  Login Failure | Damaged Goods | Late Payment | Duplicate Charge | Missing Parcel | Budget Freeze | Price Increase |
  Scope Creep | Technical Debt | Quick Wins | Lessons Learned | Riverside Tower | Mill Lane Phase 1 |
  Eastgate Extension | Airport Link | Quarry Road Works | Terminal B Lighting | Substation Upgrade | Wind Farm Survey |
  Pipeline Integrity | Flood Defence | Library Annex | Science Block | Theatre Refurbishment | Ward Reconfiguration |
  Vaccine Outreach | Literacy Fund | Winter Appeal | Spring Gala | Capital Campaign | Community Grants | Market Entry |
  Series B | Debt Refinancing | Carve-Out Plan | Merger Integration | Cost Reduction | Vendor Consolidation |
  Pricing Overhaul | Operating Model | Digital Workplace | Zero Trust | Net Zero Plan | Paperless Billing |
  Self-Service Kiosk | Voice of Customer | Leadership Academy | Graduate Scheme | Wellbeing Week | Hack Day |
  Sales Kickoff | Team Offsite | Partner Day | Harvest Forecast | Menu Revamp | Packaging Redesign | Conveyor Install |
  Forklift Tender | Telematics Trial | Chatbot Pilot | Archive Digitisation
word_first: >
  Hope | Will | Sage | Chance | Grace | Faith | Joy | Mark | Bill | Rose | Lily | Daisy | Violet | Iris | Ivy | Holly |
  Hazel | Heather | Olive | Poppy | Fern | Willow | Jasmine | Laurel | Myrtle | Rosemary | Basil | Ginger | Clover |
  Juniper | Rowan | Ash | Aspen | Reed | Heath | Glen | Dale | Cliff | Brook | River | Forest | Sky | Rain | Storm |
  Dawn | Summer | Autumn | Winter | April | May | June | August | Amber | Ruby | Pearl | Jade | Crystal | Opal | Coral |
  Jewel | Scarlet | Sienna | Ebony | Penny | Melody | Harmony | Carol | Aria | Cadence | Destiny | Charity | Mercy |
  Patience | Prudence | Constance | Felicity | Verity | Honor | Justice | Liberty | Serenity | Trinity | Blessing |
  Precious | Gift | Comfort | Promise | Favour | Innocent | Prosper | Lucky | Sunny | Happy | Merry | Bliss | Earnest |
  Frank | Grant | Drew | Chase | Hunter | Mason | Carter | Cooper | Parker | Porter | Archer | Piper | Harper | Tanner |
  Miles | Lance | Pierce | Wade | Ward | Guy | Earl | Duke | Prince | King | Major | Dean | Bob | Rob | Pat | Sue |
  Jack | Ray | Rich | Nick | Chuck | Chip | Buck | Bud | Art | Gene | Max | Rod | Sandy | Rusty | Dusty | Misty |
  Robin | Wren | Jay | Martin | Colt | Clay | Angel | Victor
word_last: >
  Field | Baker | Price | Bank | Winter | Long | Smith | Cook | Miller | Mason | Carter | Cooper | Porter | Potter |
  Turner | Walker | Weaver | Fisher | Hunter | Farmer | Gardener | Shepherd | Butler | Barber | Brewer | Butcher |
  Carpenter | Chandler | Draper | Dyer | Fletcher | Forester | Fowler | Fuller | Glover | Goldsmith | Mercer |
  Merchant | Painter | Piper | Plumber | Sawyer | Skinner | Slater | Tanner | Thatcher | Tinker | Wheeler | Wright |
  Archer | Bowman | Carver | Collier | Cutler | Driver | Singer | Harper | Sailor | Steward | Marshal | Sergeant |
  Constable | Judge | Page | Squire | Knight | King | Queen | Prince | Duke | Earl | Lord | Baron | Bishop | Pope |
  Priest | Abbot | Monk | Deacon | Dean | Parson | Chaplain | Sexton | Major | Master | Mayor | Noble | Black | White |
  Brown | Green | Gray | Grey | Blue | Gold | Silver | Scarlet | Golden | Rose | Lavender | Short | Little | Small |
  Large | Young | Old | Elder | Strong | Swift | Quick | Sharp | Smart | Wise | Bright | Good | Best | Fair | Fine |
  Sweet | Rich | Poor | Hardy | Savage | Wild | Stern | Stout | Gentle | Humble | Jolly | Merry | Moody | Keen | Blunt |
  Bold | Broad | Low | High | Real | True | Still | Free | Loose | Lean | Meek | Proud | Sly | Strange | Tough | Handy |
  Lively | Lovely | Darling | Dear | Friend | Guest | Cousin | Child | Bachelor | Freeman | Newcomer | Hill | Wood |
  Woods | Forest | Brook | Brooks | Rivers | Lake | Pond | Pool | Wells | Waters | Marsh | Moor | Heath | Dale | Glen |
  Grove | Meadow | Meadows | Fields | Park | Parks | Banks | Beach | Shore | Cliff | Ridge | Peak | Mount | Mountain |
  Valley | Stone | Rock | Sand | Sands | Clay | Flint | Cave | Ford | Bridge | Bridges | Lane | Street | Road | Way |
  Cross | Gate | Gates | Wall | Walls | Hall | House | Castle | Tower | Towers | Church | Temple | Chapel | Abbey |
  Mill | Mills | Barn | Booth | Lodge | Court | Chambers | Kitchen | Garden | Hedge | Hedges | Orchard | Townsman |
  Port | Haven | Harbour | Bay | Holt | Downs | Summer | Summers | Winters | Spring | Autumn | March | May | August |
  Day | Days | Weeks | Monday | Friday | Noon | Knights | Morrow | Christmas | Easter | Holiday | Frost | Snow | Rain |
  Storm | Gale | Breeze | Cloud | Flood | Hail | Thunder | Moon | Star | Sun | Light | North | South | East | West |
  Western | Southern | English | French | Welsh | Irish | Holland | Fox | Wolf | Lamb | Bull | Bullock | Buck | Hart |
  Hare | Hog | Lion | Bear | Badger | Beaver | Colt | Steed | Bird | Crow | Crane | Dove | Drake | Eagle | Falcon |
  Finch | Hawk | Heron | Jay | Lark | Martin | Nightingale | Partridge | Peacock | Raven | Robin | Sparrow | Starling |
  Swan | Swallow | Wren | Fish | Bass | Pike | Salmon | Herring | Trout | Roach | Crab | Bee | Ash | Birch | Beech |
  Oak | Pine | Maple | Alder | Hawthorn | Thorn | Bush | Branch | Root | Reed | Moss | Fern | Flower | Flowers | Bloom |
  Berry | Cherry | Apple | Peach | Plum | Lemon | Rice | Wheat | Bean | Pepper | Salt | Curry | Bacon | Coffee | Honey |
  Sugar | Butter | Wine | Beer | Bell | Horn | Hammer | Steel | Iron | Glass | Diamond | Cotton | Silk | Wool | Lock |
  Key | Keys | Bolt | Chain | Post | Staples | Shields | Spear | Sword | Armour | Hood | Coat | Cape | Boot | Button |
  Ball | Box | Case | Card | Book | Read | Story | Cash | Money | Penny | Pound | Sterling | Bond | Bill | Fee | Stock |
  Deal | Sale | Sales | Ware | Marks | Grant | Chase | Hunt | Ward | Watch | Power | Powers | Love | Hope | Joy |
  Grace | Bliss | Fortune | Luck | Chance | Law | Justice | Peace | Battle | Rush | Speed | Dance | Drew | Burns |
  Head | Hand | Foot | Beard
first: >
  Adebayo | Oluwaseun | Temitope | Folasade | Babatunde | Yetunde | Olumide | Abimbola | Ayodele | Funmilayo | Chinedu |
  Ngozi | Chukwuemeka | Nkechi | Obinna | Adaeze | Ifeanyi | Uchenna | Chiamaka | Ikenna | Osagie | Efosa | Ekaette |
  Oghenekaro | Danjuma | Hauwa | Kwabena | Akosua | Kwaku | Abena | Yaw | Adwoa | Kojo | Efua | Selorm | Dzifa |
  Mamadou | Fatoumata | Ousmane | Aissatou | Cheikh | Ndeye | Modou | Sékou | Kadiatou | Boubacar | Lamin | Isatou |
  Sahr | Affoué | Wanjiru | Kamau | Njeri | Wambui | Githinji | Achieng | Otieno | Akinyi | Odhiambo | Kipchoge |
  Chebet | Jepkosgei | Kiprono | Mutua | Mwende | Nafula | Wekesa | Baraka | Zawadi | Rehema | Nakato | Wasswa |
  Babirye | Kato | Okello | Uwase | Mugisha | Ishimwe | Keza | Gatete | Tesfaye | Tigist | Getachew | Meseret |
  Alemayehu | Selamawit | Yohannes | Mekdes | Tolosa | Chaltu | Berhane | Freweini | Abdirahman | Hodan | Guled |
  Sagal | Ifrah | Deng | Nyandeng | Achol | Thabo | Sipho | Nomvula | Thandeka | Sibusiso | Nokuthula | Bongani |
  Zanele | Mandla | Lindiwe | Xolani | Noluthando | Lwazi | Siyabonga | Lerato | Kagiso | Tshepo | Refilwe | Palesa |
  Karabo | Boitumelo | Mpho | Rendani | Takalani | Tsakani | Tendai | Tafadzwa | Farai | Rutendo | Tatenda | Chipo |
  Nyasha | Tinashe | Mutinta | Chanda | Bwalya | Chileshe | Chikondi | Kondwani | Thokozani | Ndapewa | Tangeni |
  Nangula | Hery | Voahangy | Tahiry | Andry | Mbuyi | Ilunga | Nzinga | Venkatesh | Lakshmi | Srinivas | Meenakshi |
  Karthikeyan | Revathi | Senthil | Kavitha | Murugan | Anirudh | Shreyas | Vaishnavi | Prathamesh | Mrunal | Hardik |
  Jignesh | Hetal | Gurpreet | Harjinder | Manpreet | Debashish | Moumita | Sourav | Indrani | Sreejith | Anjali |
  Lalremruata | Pranjal | Tanvir | Nusrat | Mahbub | Farzana | Sabbir | Shahzad | Mehwish | Waqas | Bushra | Zeeshan |
  Nuwan | Dilhani | Chaminda | Sanduni | Kasun | Tharindu | Bishnu | Sushila | Prabin | Pemba | Tshering | Kinley |
  Somchai | Siriporn | Nattapong | Kanokwan | Thanawat | Pornthip | Chaiwat | Supaporn | Khamla | Bounmy | Souksavanh |
  Sokha | Sreymom | Vannak | Bopha | Piseth | Thiha | Thandar | Kyaw | Zaw | Nilar | Phuong | Quang | Thuy | Huong |
  Tuan | Ngoc | Trinh | Khoa | Duc | Budi | Siti | Agus | Dewi | Bambang | Wayan | Ketut | Putri | Eko | Wahyu | Hafiz |
  Nurul | Azlan | Syafiqah | Khairul | Luzviminda | Jomar | Marites | Dalisay | Bayani | Xiaoming | Jiahui | Zhiqiang |
  Yuting | Haoran | Xinyi | Junjie | Meiling | Weiwei | Qiang | Xiuying | Zihan | Yifan | Jianguo | Lihua | Ruoxi |
  Chenxi | Guowei | Shufen | Zhenyu | Chia-Hao | Yi-Chun | Hsiao-Wen | Ka-Ming | Wing-Yan | Siu-Fung | Min-jun |
  Seo-yeon | Ji-hoon | Eun-ji | Hyun-woo | Soo-jin | Dong-hyun | Ye-jin | Sung-min | Hye-won | Jae-hyuk | Mi-kyung |
  Joon-ho | Bo-ra | Seungwoo | Jiwon | Haeun | Taeyang | Gyuri | Batbayar | Oyunchimeg | Ganbold | Enkhtuya | Temuulen |
  Abdulaziz | Noura | Faisal | Maha | Khalid | Reem | Hamad | Shaikha | Mishal | Lulwa | Ziad | Rasha | Ghassan |
  Hanadi | Marwan | Lubna | Tamer | Shaimaa | Haitham | Dalal | Anas | Ikram | Othmane | Houda | Nizar | Alireza |
  Mahsa | Behrouz | Niloufar | Farhad | Shirin | Kourosh | Parisa | Siavash | Golnaz | Burak | Özge | Çağlar | Gülşen |
  Emre | Tuğba | Rojin | Hozan | Berivan | Sherko | Itai | Shira | Eyal | Yarden | Noam | Sione | Mele | Tevita |
  Losaline | Viliami | Siosaia | Ofa | Salote | Semisi | Kalolaine | Tavita | Sina | Ioane | Fetu | Lupe | Malia |
  Pele | Talia | Faafetai | Iosefa | Waisale | Litia | Josaia | Mereoni | Epeli | Asenaca | Timoci | Unaisi | Wiremu |
  Aroha | Hemi | Ngaire | Tamati | Anahera | Rawiri | Hinewai | Nikau | Marama | Keoni | Leilani | Kekoa | Noelani |
  Kawika | Mahealani | Teiva | Vaimiti | Heiarii | Moana | Teuea | Kila | Giorgi | Nino | Irakli | Tamar | Zurab |
  Ketevan | Levan | Eka | Vakhtang | Mzia | Tornike | Khatia | Nodar | Rusudan | Lasha | Natia | Bidzina | Tinatin |
  Armen | Anahit | Tigran | Lusine | Hayk | Gayane | Vardan | Siranush | Ashot | Hasmik | Gagik | Arpine | Narek |
  Astghik | Elchin | Aygun | Rashad | Gunel | Ilgar | Sevinj | Vugar | Nargiz | Orkhan | Lala | Aslan | Zarema |
  Magomed | Patimat | Soslan | Zalina | Kazbek | Adgur | Nursultan | Aigerim | Yerlan | Dinara | Bauyrzhan | Zhanar |
  Daulet | Akmaral | Serik | Gaukhar | Askhat | Togzhan | Nurlan | Aizhan | Azamat | Cholpon | Bakyt | Aiperi | Talant |
  Nurgul | Ulan | Meerim | Jasur | Dilnoza | Sherzod | Gulnora | Ulugbek | Shahnoza | Bekzod | Feruza | Otabek |
  Nodira | Farrukh | Manizha | Jamshed | Nigina | Khurshed | Tahmina | Serdar | Ogulgerek | Merdan | Aylar | Dovlet |
  Maral | Zalmay | Freshta | Mirwais | Zarghuna | Alim | Rahile
last: >
  Adeyemi | Ogunleye | Oyelaran | Akinwande | Balogun | Olatunji | Afolabi | Fashola | Okonkwo | Nwosu | Eze | Okeke |
  Onyango | Anyanwu | Nwachukwu | Obiora | Igbinedion | Etim | Akpan | Dantata | Mensah | Owusu | Boateng | Asante |
  Agyeman | Appiah | Acheampong | Quaye | Tetteh | Agbeko | Diallo | Traoré | Coulibaly | Ndiaye | Diop | Sow | Cissé |
  Keita | Ouédraogo | Sawadogo | Kouassi | N'Guessan | Koroma | Sesay | Bangura | Jallow | Ceesay | Houngbo | Mbarga |
  Fotso | Mwangi | Njoroge | Kariuki | Kinyanjui | Ochieng | Omondi | Owino | Kiplagat | Cheruiyot | Rotich | Musyoka |
  Wanyama | Barasa | Mwakasege | Massawe | Kimaro | Mushi | Shayo | Ssempala | Namubiru | Nsubuga | Tumusiime |
  Byaruhanga | Opio | Habimana | Niyonzima | Uwimana | Nshimiyimana | Ndayishimiye | Bizimana | Gebremariam | Tadesse |
  Bekele | Haile | Woldemichael | Abebe | Girma | Kebede | Gemechu | Tekle | Warsame | Farah | Hersi | Samatar | Gedi |
  Garang | Majok | Lado | Ghebreyesus | Negash | Dlamini | Nkosi | Khumalo | Mthembu | Ndlovu | Zungu | Buthelezi |
  Mkhize | Ngcobo | Gumede | Mahlangu | Mokoena | Molefe | Motaung | Tshabalala | Maluleke | Baloyi | Mudau |
  Netshitenzhe | Mqhayi | Moyo | Sibanda | Chikore | Mutasa | Mapfumo | Gumbo | Marufu | Banda | Phiri | Mulenga |
  Tembo | Mwansa | Chirwa | Gondwe | Kgosi | Modise | Shikongo | Amutenya | Nghipondoka | Macuácua | Mondlane | Cossa |
  Rakotomalala | Randrianarisoa | Razafindrakoto | Kabongo | Tshibangu | Mukendi | Kasongo | Lukusa | Subramanian |
  Venkataraman | Krishnamurthy | Iyengar | Chidambaram | Pillai | Namboothiri | Kurup | Gowda | Hegde | Yalamanchili |
  Kondapalli | Deshpande | Kulkarni | Gaikwad | Chaudhari | Trivedi | Parekh | Dhillon | Grewal | Chattopadhyay |
  Mukherjee | Bhattacharya | Mohapatra | Baruah | Srivastava | Tripathi | Chowdhury | Talukder | Bhuiyan | Sarker |
  Siddiqui | Qureshi | Khattak | Afridi | Cheema | Jayawardena | Wickramasinghe | Dissanayake | Rajapaksa | Gunaratne |
  Senanayake | Sivakumar | Shrestha | Adhikari | Gurung | Tamang | Bhattarai | Wangchuk | Dorji | Srisawat | Wongsakul |
  Chaiyaporn | Rattanakosin | Saetang | Boonmee | Suwannarat | Thongchai | Phommachanh | Vongsa | Sisavath | Inthavong |
  Sok | Chea | Keo | Meas | Heng | Htun | Aung | Myint | Nguyen | Pham | Huynh | Vuong | Dang | Bui | Truong | Luong |
  Doan | Ngo | Wijaya | Santoso | Simanjuntak | Siregar | Nasution | Hutapea | Kusuma | Setiawan | Sitompul | Wibowo |
  Zulkifli | Baharuddin | Kamaruddin | Macapagal | Dimaculangan | Magsaysay | Pangilinan | Catacutan | Manalo |
  Batungbakal | Zhang | Zhao | Huang | Zhou | Xu | Zhu | Guo | Luo | Liang | Xie | Tang | Cao | Zeng | Xiao | Cai |
  Jiang | Qiu | Ouyang | Situ | Zhuge | Hsieh | Tsai | Kuo | Cheung | Leung | Kwok | Tsang | Yeung | Goh | Teo | Khoo |
  Choi | Jeong | Kang | Yoon | Jang | Hwang | Ahn | Seo | Kwon | Ryu | Baek | Namgung | Hyun | Byun | Batsaikhan |
  Dorjsuren | Ganbaatar | Tserendorj | Munkhbat | Al-Otaibi | Al-Qahtani | Alharbi | Al-Mansoori | Al-Thani |
  Al-Balushi | Alshammari | Al-Kuwari | Khoury | Haddad | Nassar | Barghouti | Masri | Tamimi | Jabbour | El-Sayed |
  Abdelrahman | Elshazly | Benjelloun | Bouazizi | Belkacem | Trabelsi | Ouazzani | Benali | Jaziri | Hosseini |
  Rahimi | Ghorbani | Esfahani | Tabatabaei | Mohammadzadeh | Daneshvar | Farahani | Khosravi | Shirazi | Yıldırım |
  Öztürk | Çelik | Karaoğlu | Aydın | Demirtaş | Koçak | Barzani | Zebari | Doski | Mizrahi | Peretz | Ben-David |
  Azoulay | Dahan | Tuilagi | Faleolo | Leota | Tuiasosopo | Seumanutafa | Fuimaono | Leiataua | Matagi | Sapolu |
  Aiono | Taufa | Fifita | Vainikolo | Tupou | Fonua | Havili | Moala | Latu | Folau | Kaufusi | Naivalu | Ratuva |
  Tuisova | Waqa | Nakarawa | Rokocoko | Vakatawa | Koroibete | Ngata | Parata | Tamihere | Waititi | Paewai | Turei |
  Horomona | Kereama | Kahananui | Kealoha | Kamakau | Kanahele | Mahoe | Nakoa | Teriitahi | Temaru | Tetuanui |
  Somare | Namaliu | Kalsakau | Sogavare | Tabai | Beridze | Kapanadze | Gelashvili | Maisuradze | Giorgadze | Lomidze |
  Tsiklauri | Bolkvadze | Kvaratskhelia | Nozadze | Khutsishvili | Abuladze | Mchedlishvili | Japaridze | Gogoladze |
  Dadiani | Chkheidze | Shengelia | Hakobyan | Harutyunyan | Sargsyan | Grigoryan | Khachatryan | Vardanyan |
  Petrosyan | Karapetyan | Mkrtchyan | Ghazaryan | Avetisyan | Hovhannisyan | Ter-Minassian | Boyajian | Mammadov |
  Aliyeva | Huseynov | Guliyeva | Hasanli | Ismayilov | Abbasova | Jafarzade | Karimli | Valiyev | Magomedov |
  Gadzhiev | Dzagoev | Yevloyev | Kokoity | Ardzinba | Khasbulatov | Tkhagushev | Nurmagambetov | Akhmetova |
  Zhumabayev | Suleimenov | Omarova | Baimukhanov | Iskakov | Tulegenova | Sadykov | Kenzhebekov | Ospanova |
  Zhaksybekov | Abenov | Mukanova | Toktogulov | Asanova | Jeenbekov | Bakirov | Mamytova | Isakov | Orozbekov |
  Sydykova | Yusupov | Rakhimova | Tashkentov | Abdullaev | Ergashev | Khodjaeva | Mirzaev | Tursunov | Yuldashev |
  Normatova | Rahmonov | Sharipova | Nazarzoda | Davlatov | Saidzoda | Kholov | Berdiyev | Annayeva | Orazov |
  Gurbanov | Charyyev | Durdyyeva | Ahmadzai | Popalzai | Stanikzai | Wardak | Noorzai | Tohti
