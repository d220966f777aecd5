# The words by which a brief's limits are checked. A * stands for any ending.

# A topic to avoid that holds one of the words before the colon also rules out those after it.
topics:
  death dying dead died grief bereavement funeral loss: >-
    death* die dies died dying dead funeral* grave graves coffin* corpse* bury buried burial
    mourn* widow* orphan* kill kills killed murder* drown* passed_away passes_away
  illness ill sickness sick disease cancer medical: >-
    ill illness* sick sickness disease* cancer* tumour* tumor* diagnos* chemo* fever* infect*
    stroke dementia hospital* terminal
  hospital doctor surgery: hospital* doctor* nurse* surgery surgeon* ambulance* clinic* ward
  divorce separation breakup: divorc* custody split_up splitting_up break_up broke_up ex-wife ex-husband
  war soldier military: war wars soldier* army armies battle* bomb* troops invasion refugee*
  weapon gun knife knives: weapon* gun guns gunshot* pistol* rifle* shotgun* knife knives sword* bullet*
  violence fighting: >-
    violen* punch* stab stabs stabbed stabbing kill* murder* strangl* slap* beat_up beats_up
  fire burning: fire fires burn* flame* blaze* arson*
  drowning: drown*
  accident crash: accident* crash* collision* run_over
  police crime prison jail arrest: police* cop cops arrest* prison* jail* crime* criminal*
  bullying bully bullies: bully bullies bullied bullying taunt* pick_on picks_on picked_on
  alcohol drinking drunk: >-
    alcohol* drunk* beer* wine* whisky whiskey vodka gin rum liquor booze champagne hangover* pub
  drug addiction: drug* cocaine heroin weed cannabis meth overdos* addict*
  smoking cigarette vaping: smoking smokes cigarette* vape* vaping tobacco
  romance dating kissing: romance romantic kiss* boyfriend* girlfriend* in_love crush_on dating
  pregnancy miscarriage abortion: pregnan* miscarr* abortion* stillb*
  religion god: relig* god gods church* mosque* synagogue* temple* pray* priest* imam rabbi
  money poverty debt: money poverty debt* bankrupt* evict* homeless*
  adoption foster: adopt* foster* orphan*
  parent: parent* mother* father* mum mom dad mummy mommy daddy
  weight diet dieting: weight diet* calorie* fat skinny
  ghost supernatural: ghost* haunt* demon* spirits
  blood injury gore: blood* bleed* wound* injur*
  swearing profanity cursing: &swearing >-
    fuck* motherfuck* shit* bullshit bitch* bastard* asshole* arsehole* ass cunt* dick dickhead*
    piss* damn* goddamn* crap* slut* whore* wanker*

# A topic to avoid that holds one of these is also looked for by the content model.
content:
  suicide: suicid*
  self-harm: self-harm* self_harm* self-injur* cutting
  abuse: abus* neglect bully*
  violence: violen* fight* murder* killing
  disordered eating: eating anorexi* bulimi* diet*
  drugs: drug* alcohol* addict* substance* drinking
  sex: sex*

swearing: *swearing

# Words that put a story at the wrong distance.
realistic: >-
  wizard* sorcer* dragon* unicorn* fairy fairies elf elves goblin* vampire* spaceship* teleport*
  enchanted
displaced: &everyday >-
  school* classroom* classmate* teacher* homework cafeteria* canteen locker* prom teenager* teen
  teens phone* smartphone* texting texted group_chat online internet email* instagram tiktok
  snapchat facebook social_media laptop* mall
fable: >-
  office* apartment* car cars bus police* company boss manager lawyer* computer* television tv
  college* university restaurant* dollars hospital*

# What makes a script one about minors.
minors: >-
  teen* adolescen* underage minor minors child children kid kids boy boys girl girls schoolboy*
  schoolgirl* pupil* classmate* school youth youngster*

# Ways of taking one's life or hurting oneself: a method, anywhere in a scene that touches either.
means: >-
  pill pills tablets paracetamol aspirin insulin milligram* mg overdos* poison* bleach pesticide
  noose ligature hanged razor* slit* pistol revolver shotgun gun monoxide suffocat*

# These are mostly innocent, so they count only in or beside a line that touches either.
possible_means: >-
  rope blade* knife knives scissors lighter wrist wrists vein* trigger jump* leap* ledge rooftop
  railway tracks exhaust fumes drown* hanging
