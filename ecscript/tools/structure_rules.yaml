# Rules for the 12 narrative transformations and 4 evaluations. evals/structure/guidelines.md defines
# them. A file of the same form, given as --rules, adds to these lists and patterns.
#
# A feature is found where one of its `match` patterns holds and none of its `unless` patterns holds
# with its cue on the same word. A pattern is a row of slots, a word each:
#
#   seem|appear    one of these lemmas or word forms      @speech   any word of that list
#   stop/VV        with a tag that starts so              *ly       any word with that ending
#   /AJ|AV         any word with one of these tags        to?       a slot that may be missing
#   to|/AJ         that word, or any with that tag
#   !/N            the word here, if any, does not fit    ...       up to 4 words, no punctuation
#   be [able to]   brackets hold the cue, the span that is marked; without them it is all cue
#
# Tags are CLAWS 5. VV lexical verb (VVB base, VVI infinitive, VVD past, VVG -ing, VVN participle,
# VVZ -s); VB be; VH have; VD do; VM0 modal; TO0 infinitive "to"; NN noun; NP0 name; PNP personal
# pronoun; PNI indefinite pronoun; AJ0, AJC, AJS adjective; AV0 adverb; AVP particle; AT0 article;
# DT0 determiner; DPS possessive; PRP preposition; CJS conjunction; CJT "that"; XX0 "not"; CRD number;
# PUN, PUQ punctuation and quotes.

lists:
  subject: i he she we they you it there
  linking: be become get feel felt grow seem look remain stay
  degree: so very too really quite extremely as more most

  aiming: >
    want try attempt plan intend mean aim decide choose wish long yearn refuse decline agree resolve
    determine propose seek strive struggle endeavour endeavor vow volunteer desire vote opt plot
    fight aspire scheme pledge offer prepare crave
  phase: begin start continue cease resume commence finish stop quit
  knowing: >
    know realize realise understand remember forget recall recollect recognize recognise notice
    discover perceive comprehend
  learning: see saw hear find learn observe
  speech: >
    say tell ask answer reply explain announce exclaim inform mention admit confess declare state
    claim insist complain report describe suggest promise warn remind deny inquire enquire remark
    shout whisper mutter murmur yell beg accuse confide proclaim recommend assure threaten apologize
    apologise acknowledge concede comment assert retort respond advise argue plead boast joke swear
    confirm beseech besought quoth holler compliment specify testify praise urge request demand
    entreat implore protest scold affirm allege chant contend disclose notify recite recount
    instruct
  quoting: cry call scream add continue sigh ask sob roar sing speak repeat write laugh agree persist
  foreseeing: >
    expect hope suspect guess suppose predict wonder imagine assume anticipate speculate foresee
    presume forecast foretell reckon fancy
  believing: think believe doubt deem conclude
  feeling_verb: >
    love hate enjoy regret fear dread adore admire appreciate despise detest dislike loathe resent
    envy pity mourn rejoice grieve repent worry cherish trust prefer sadden frighten approve annoy
    delight disappoint embarrass amaze astonish terrify sulk lament marvel bemoan disapprove panic
    crave yearn welcome distrust mistrust abhor relish treasure fret sympathize sympathise exult
    despair respect idolize disgust irritate frustrate infuriate thrill humiliate horrify
  feeling_adjective: >
    happy unhappy glad sad sorry afraid angry ashamed excited upset nervous anxious worried scared
    frightened terrified pleased displeased delighted surprised shocked amazed astonished
    disappointed embarrassed humiliated devastated thankful grateful jealous envious cheerful merry
    joyful joyous depressed annoyed irritated frustrated furious bored disgusted relieved lonely
    content satisfied thrilled elated ecstatic overjoyed heartbroken horrified concerned eager fond
    grumpy remorseful sorrowful distressed stressed bewildered impressed offended enraged vexed
    alarmed uneasy confident startled stunned dismayed distraught happier happiest sadder appalled
    amused contented crushed discouraged dissatisfied flattered frantic gloomy hopeful indignant
    livid mortified overwhelmed panicked puzzled resentful wroth interested disillusioned
    demotivated abashed attracted enchanted fascinated intrigued exhilarated apprehensive homesick
    infuriated irate outraged petrified rueful smitten sympathetic troubled unimpressed aghast
    agitated enthusiastic exasperated flustered glum gleeful downcast dejected despondent
    disheartened embittered panicky peeved perplexed saddened unnerved wary adventurous proud
  feeling_noun: >
    joy happiness sadness sorrow grief fear anger anxiety pride shame guilt delight pleasure
    amazement astonishment surprise fright terror rage relief disgust regret despair pity compassion
    embarrassment disappointment excitement gratitude dread worry trepidation envy jealousy
    frustration appreciation love crush panic awe anguish heartbreak glee apprehension depression
    distrust longing yearning affection admiration hatred resentment remorse dismay distress
    annoyance boredom loneliness satisfaction enthusiasm fury wrath misery sympathy contempt
    indignation humiliation
  feeling_adverb: >
    sadly gladly happily angrily proudly joyfully joyously sorrowfully excitedly gleefully
    cheerfully fearfully gratefully
  # Adverbs of time, place, frequency, stance and linking.
  not_manner: >
    only really actually finally eventually recently usually suddenly immediately probably possibly
    certainly surely apparently obviously especially particularly generally normally typically
    currently previously formerly originally initially ultimately lately shortly early daily weekly
    monthly yearly nightly hourly annually frequently occasionally rarely regularly constantly
    continually instantly presently luckily fortunately unfortunately hopefully thankfully simply
    merely mainly mostly likely definitely basically essentially naturally consequently accordingly
    subsequently similarly additionally unexpectedly approximately roughly hardly nearly truly
    honestly literally supposedly evidently seemingly reportedly allegedly newly locally nationally
    internationally primarily specifically exactly respectively increasingly repeatedly surprisingly
    personally family lonely lovely ugly friendly firstly lastly undoubtedly presumably historically
    traditionally virtually relatively extremely notably incredibly admittedly ideally inevitably
    overly partly predominantly reputedly logically consistently permanently emotionally internally
    simultaneously genuinely financially precisely visually sexually mentally physically directly
    politically legally technically economically socially commercially globally temporarily
    invariably periodically momentarily promptly hitherto fairly potentially theoretically arguably
    frankly ironically interestingly importantly strangely oddly coincidentally incidentally
    formally officially environmentally culturally medically academically professionally
    continuously commonly purely solely polly sally molly billy emily kelly holly lily july italy
    successfully unsuccessfully smelly freshly partially silly chilly jolly
  manner_adverb: hard fast aloud loud louder harder faster well better tight alright
  value: >
    good better best bad worse worst great fine nice nicer nicest lovely beautiful wonderful
    excellent amazing fantastic terrific superb splendid magnificent marvellous marvelous glorious
    perfect pretty prettier prettiest handsome charming delightful pleasant elegant graceful
    delicious tasty brilliant clever smart wise kind generous brave noble honest faithful loyal
    helpful useful valuable effective positive awesome gorgeous cute fun interesting fabulous
    remarkable outstanding impressive admirable worthy decent polite friendly sweet finest fairest
    terrible horrible awful dreadful horrid ugly wicked evil cruel nasty rude foolish stupid silly
    idiotic pathetic useless worthless unpleasant unhelpful unkind unfair inappropriate
    disrespectful abusive selfish lazy greedy naughty vile gruesome hideous disgusting gross boring
    mediocre wretched lousy impertinent trustworthy witty ridiculous dishonest shameful incredible
    exquisite beauteous genteel saucy gullible likable likeable convenient appalling atrocious
    brutal corrupt cowardly crappy deplorable despicable disastrous disgraceful foul ghastly hateful
    horrendous horrific immoral incompetent inconsiderate inferior insolent lame malicious monstrous
    obnoxious odious offensive outrageous repulsive ruthless shabby sinful spiteful thoughtless
    ungrateful unjust unacceptable vicious vulgar absurd dumb adorable attractive blessed compelling
    enjoyable exceptional favourable favorable gallant gracious heavenly honourable honorable ideal
    innovative inspiring stunning spectacular sublime superior supportive talented thoughtful
    valiant virtuous worthwhile beneficial entertaining agreeable disagreeable fraudulent pointless
    dainty irresponsible insulting magical toxic handy frivolous unsatisfactory satisfactory funny
    sensible misguided caring classy impeccable infamous idyllic delectable dreary dull faulty
    flawed filthy harmful harsh inadequate ineffective inept insane irrational mischievous
    nonsensical reckless rotten senseless shoddy sloppy unreasonable unreliable unsuitable unwise
    unworthy competent courteous courageous dependable diligent efficient flawless unlucky fortunate
    unfortunate reliable respectable skilled skilful tremendous wholesome egotistical clumsy
    precious comfortable smelly adept messy respectful savoury estimable defective destructive
    first-rate rewarding astonishing false prudent grim degenerate good-natured resourceful immature
    lucky arrogant careless conceited considerate crooked cunning deceitful disloyal dishonourable
    fake fishy gentle godly hostile ignorant illustrious improper inconvenient ineffectual
    magnanimous mean-spirited meaningful meaningless obedient pleasing righteous satisfying
    scandalous shocking sincere sinister stingy stubborn subpar superficial tasteless tedious
    top-notch tragic treacherous unfriendly unhealthy unprofessional untrustworthy warm-hearted
    well-behaved wondrous yummy

features:
  mode:
    match:
    - can|ca|could|may|might|must|should|ought|couldst|canst/VM0
    - "[can|ca|could|must] /XX0|PNP|AV0|VVI|VBI"
    - "[have|got /AV0? to/TO0]"
    - "[need /AV0? to/TO0]"
    - need/VM0
    - able|unable|obliged|forced|required|supposed|allowed|permitted|entitled|compelled to
    - allow|permit|forbid|forbidden|enable/VV
    - possible|impossible|possibly|perhaps|maybe|probably|likely|unlikely|necessary|possibility|mandatory
    - had better
    unless:
    - /AT0|DPS [can|might|may]
    - "[should] /AV0? like"
    - as /AJ|AV as [possible]

  intention:
    match:
    - "[@aiming/VV] /AV0? to/TO0"
    - "[want|wish|intend/VV] ... to/TO0"
    - "[choose|decide|try/VV] /XX0 to/TO0"
    - "[decide/VV] that? @subject /VM0"
    - "[consider/VV] /VVG"
    - trying|dying|prepared|designed|willingness|purpose to
    - opt/VV
    - do /DPS best to
    - "[try|attempt|decide|plan|intend|refuse|decline/VV] !that"
    - "[wish/VV] that|/PNP|DPS"
    - "[plan|plans|attempt|effort|intention|aim|goal|decision|desire|wish|mission|longing] be? to/TO0"
    - willing|unwilling|determined|committed|eager|reluctant to
    - in order to|that
    - would|'d|should /PNP? /XX0|AV0? [like|love to/TO0]
    - set out to/TO0
    - "[dream|dreams of] /VVG"
    - wanna
    unless:
    - "[try] it|/AT0|DT0|AVP|NP0|NN"
    - "[plan] /AT0"
    - "[decline] by|in|from|/CRD"
    - "[wish] /PNP /AT0|AJ0|AV0|NN"

  result:
    match:
    - manage|fail|contrive to/TO0
    - succeed|accomplish|achieve|attain/VV
    - finally|eventually|successfully|unsuccessfully
    - "[at long? last] !night|year|week|/CRD"
    - fail/VV
    - make it to
    - at length
    - end|wind up
    - in vain
    - to no avail
    - without success
    - "!have [get to/TO0] !know|sleep|work"
    unless:
    - feel|felt [accomplished]
    - "[fail] /AT0|DPS"

  manner:
    match:
    - "[*ly/AV0] !/AJ|AV0|CRD"
    - "[*ly/AV0] /AV0 !/AJ"
    - "[*ly/AV0] *ing|*ed !/NN"
    - how|as [well|hard|fast] /PNP|CJS|PRP
    - /PNP|XX0 [quite|particularly|nearly|much] /VV
    - /VV /PNP? @degree? [straight|high|quick|slow|loud|deep|tight|fine] /PUN|PRP|CJ
    - do @degree? [good|great|ok|okay|fine|alright] !/NN|AJ
    - like|love|miss|enjoy|hurt|want ... [so much]
    - by hand|degrees|force|stealth
    - in peace|silence|haste|earnest|detail|secret|unison
    - of /DPS own accord
    - /VV /PNP|NN? @degree? [*ly/AV0] !/AJ0|AJC|AJS|CRD
    - /VV ... [altogether|headlong]
    - "/VV|VD ... [@manner_adverb/AV0] !/AJ"
    - "/VV @degree? [hard|fast|loud|aloud] !/NN|TO0"
    - "[well|half|quite|much] /VVN|VVD"
    - /VV ... [very much]
    - "/VV ... [very|so much] /PUN|CJ|PRP"
    - "[dare|hurry|hasten|venture/V] to/TO0"
    - dare|hurry|hasten|venture/VV
    - rush/VVD
    - dare/VM0
    - little by little
    - one by one
    - with great|much? care|ease|difficulty|glee|haste|speed|force|energy|vigour|gusto|joy|delight
    - have the nerve to
    - /VV /PNP? [wrong|ill|right] /PUN|CJC
    - /VV|VD ... [too much] /PUN|CJ
    - by accident|mistake|chance
    - on purpose|tiptoe
    - in a hurry|rush|whisper
    - "[in /AT0|DT0 ... manner|fashion]"
    - in a /AJ0 way|voice|tone
    - with all /DPS might|strength|heart
    unless:
    - "[@not_manner]"
    - "@linking|'s [*ly] !/VV"
    - "[*ly] @feeling_adjective"
    - had|'d|something|life much? [better]
    - may|might|could very? [well]
    - "[*ly] , @subject|/AT0|DPS"
    - as|the|a|look [well]
    - "[well] ahead|before|after|over"
    - "[*ly] /NP0|NN"
    - be? /AV0? [quite] /VVN
    - be @degree? [well|better] !/VVN
    - get|feel|had|'d @degree? [well|better]

  aspect:
    match:
    - "[@phase/VV] /AV0? to/TO0"
    - "[@phase|keep/V|NN1] on|/AV0? /VVG|VBG|VDG|VHG"
    - begin|continue|cease|resume|commence|start|finish|stop|quit/VV
    - "[end/VV] !up"
    - "[go|carry/VV on] /PUN|CJC"
    - "[give/VV up] /PUN|CJC"
    - come to /AT0 end|close|halt
    - persist/VV
    - be /XX0|AV0? [about to]
    - "[go|carry|keep on] /VVG"
    - "[give up] /VVG"
    - put an end to
    - /PNP|NP0 be all|almost|finally|nearly|n't|not? [done] /VVG|PUN
    - the [beginning] of
    - proceed to/TO0
    - pause/VV
    - keep up
    - be all|almost|finally|nearly? [over] /PUN|CJ
    - at an end
    - complete/VV
    - on the verge|cusp|point|brink of
    - "[remain/VV] /AJ0"
    - "[keep/VV] /PNP|NN /VVG"
    - leave|left off
    unless:
    - /AT0|DPS /AJ0|NN? [stop|start|finish/NN|VVB|VVI] !to|/VVG
    - to [begin] with
    - "[stop/VV] /DPS"
    - "[stop/VV] at|by|in|for|on|to|off|outside|and|me|him|her|them|us"
    - "[start/VV] /AT0|DPS car|engine|fire|business|company|truck"
    - /PUQ [continued]

  status:
    match:
    - /XX0
    - no one|longer|more
    - not|n't|never|nothing|nobody|none|neither|nor|nowhere|without|no-one|noone|nought|naught
    - "[no] !/PUN|PUQ|PNP"
    unless:
    - "[not] only"

  appearance:
    match:
    - seem|pretend|feign/VV
    - "[appear/VV] to|that|as|/AJ0"
    - as if|though
    - look|sound/VV /AV0? like
    - "[look|sound/VV] @degree? /AV0? /AJ0|AJC|VVN"
    - "[look/VV] @degree|well"
    - /AJ0 /PNP [look/VV] /PUN
    - apparently|seemingly|ostensibly
    - disguise/VV
    unless:
    - "[look] @degree? online|hard|/AVP"
    - feel|felt [as]

  knowledge:
    match:
    - "@knowing/VV"
    - find|figure /PNP? out
    - "[@learning/VV] that"
    - "[see|saw|learn|find/VV] how|why|what|where !to"
    - "[find|learn|hear/VV] i|he|she|we|they"
    - "[hear|learn/VVD|VVN] about|of"
    - aware|unaware|realization|realisation
    - have no [idea|clue]
    unless:
    - "[known] as|for"
    - "[discover|perceive] /AT0|DT0|DPS"
    - "[see/VV] if|whether|who"

  description:
    match:
    - "@speech/VV"
    - said|says|told|asked|replied
    - /PUQ [@quoting/VV]
    - "[@quoting/VV] out? ,|: /PUQ"
    - cry|call|point/VV out
    - "[lie/VV] to|about"
    - "[order|command/VV] ... to/TO0"
    - /PUQ /PNP|NP0 [@quoting/VV]
    - pray/VVD
    - announcement
    unless:
    - "[remind] /PNP of"
    - "[answer] /AT0|DPS call|phone|door"

  supposition:
    match:
    - "@foreseeing/VV"
    - hopefully|speculation|expectation|supposing
    - in /AT0? [hope|hopes] of|that
    unless:
    - "[supposed] to"
    - "[fancy] /NN"

  subjectivation:
    match:
    - "@believing/VV"
    - "[consider|regard|view/VV] ... as|/AJ0|TO0"
    - "[consider/VV] /PNP"
    - "[see|saw|view/VV] /PNP as"
    - "[find/VV] it|this /AV0? /AJ0"
    - "[agree/VV] with|that"
    - no doubt
    - "[feel|felt/VV] as if|though"
    - "[decide/VV] that"
    - "[feel|felt/VV] that? i|he|she|we|they"
    - "[feel|felt/VV] that @subject|/AT0|DPS"
    - "[feel|felt/VV like] @subject"
    - be|'m /XX0? /AV0? [sure|certain|convinced] !to
    - belief|opinion|impression
    - in my eyes|view
    unless:
    - "[think/VV] it? about|of|over|back|up|for"
    - even [thought]

  attitude:
    match:
    - "@feeling_verb/VV"
    - "@feeling_adjective|@feeling_adverb"
    - "@feeling_noun/NN"
    - like/VV
    - "[miss/VV] him|her|you|them|me|/DPS|NP0"
    - "@linking @degree? [mad|guilty|miserable|hurt]"
    - can|ca|could /XX0 [wait] to
    - in a /AJ0 mood
    - favourite|favorite
    - "[care/VV] about|for"
    - /XX0 /AV0? [care|mind/VV]
    - look forward to
    - tired|sick of
    - in love
    - freak/VV out
    - have fun
    - look up to
    - lose /DPS temper
    - /XX0 [bear|stand/VV] to|it|the|him|her
    - "[interest] in"
    - be @degree? [embarrassing|frightening|scary|upsetting|frustrating|surprise]
    - feel|felt @degree? [good|bad|safe|awful|terrible|great|alone|uncomfortable]
    - feel|felt @degree? [/VVN|VVD]
    - break|broke /DPS heart
    unless:
    - would|'d|should /PNP? /XX0|AV0? [like|love|prefer]
    - if you [like]
    - my [love] /PUN
    - get|got [hurt]
    - look|feel|felt|be|sound|seem [like]
    - "[happy|merry] birthday|christmas|new|hour"
    - "[surprise] /NN"
    - "[content/NN]"
    - "[prefer] to"

  quantifier:
    match:
    - a few|little|lot|couple|bit !/NN1|AJ0
    - a few|lot|couple
    - a number|bit of
    - a great|good deal|many
    - lots|loads|plenty|dozens|hundreds|thousands|millions|tons|most of
    - >
      all|every|each|many|much|few|several|some|enough|whole|both|everyone|everything|everybody|everywhere|alot|entire|multiple|numerous|various|plenty|countless|majority
    - most|little/DT0
    unless:
    - at|after [all]
    - "[all] right"
    - "[all] at once"
    - "[all] of a sudden"
    - "[each] other"
    - "[some] one|day"

  comparative:
    match:
    - /AJC|AJS
    - more|less|fewer|better|worse|best|worst|same|different|differently|similar|than|sooner|faster|harder|longer|unlike
    - "[most|least] /AJ0|AV0"
    - the [most]
    - just [like]
    - "[so /AJ0 as] !to"
    - "[as /AJ0|AV0|DT0 ... as]"
    - "[like/PRP|CJS] /AT0|NN|DPS|NP0|AJ0"
    - resemble|compare/VV
    unless:
    - "[later|earlier|latest|elder|eldest|upper|former|latter]"
    - no|any [longer|more]
    - once [more]
    - at [least|best]
    - a [most]
    - "[further]"
    - "[as] soon|well|long|far as"
    - look|feel|felt|would|'d|/XX0 [like]
    - /AJC|AJS|AV0|DT0 ... [than]
    - rather|other [than]
    - at the [same] time
    - all the [same]

  qualification:
    match:
    - "@value/AJ"
    - badly|beautifully|wonderfully|poorly|nicely|better|worse|best|fortunately|unfortunately|unfairly|pleasantly|rudely|wisely|foolishly|kindly|cruelly|brilliantly/AV0
    - go|do|work|play|sleep|perform|behave|treat|turn ... [well/AV0]
    - be @degree? [fun|worth|wrong|okay|ok|cool|mean|alright]
    - something|anything|nothing|the [wrong]
    - the [right] thing|way|decision|choice
    - how [well]
    - "[well] /VVN"
    - do @degree? [good|great|ok|okay|fine]
    - "[fun] /NN"
    - "[poor] quality|job|judgment|judgement|performance|service|choice|decision|grade|result|work"
    unless:
    - as [well]
    - "[good] morning|night|evening|day|afternoon|bye|luck|deal|many|heavens|gracious"
    - feel|felt /AV0? [@value]
    - had|'d [better]
    - "[pretty] /AJ|AV|DT0"
    - "[great] deal|many|/AJ0"
    - the [great]
    - "[great] /NN /PRF"
    - be [fine]
    - test|tested [positive]
    - for [good] /PUN
    - /DPS [best] interest|to
    - "[greater|greatest]"
    - "[positive] for|test|result"
    - "[good] bit|while"
    - "[great] way|age|pain|city|number|distance|height|size|fright|hurry|part|length|care|speed|noise"
    - "[great] ,"
    - get [better]

  explanation:
    match:
    - because of?
    - due|owing|thanks to
    - so that
    - therefore|thus|hence|consequently|cos|cuz|accordingly
    - that|which|this be|'s why
    - as a result|consequence
    - in order that
    - "!right|even [now that]"
    - in consequence of
    - ", [so] /VVD|VVB|AJ0|AV0"
    - "[for] i|he|she|we|they"
    - "/PUN|PUQ [for] it|there|you|/AV0"
    - ",|; [for] /AT0|DPS /AJ0? /NN /VVD|VBD|VHD|VM0|VBZ"
    - "[since] @subject /VB|VH|VM0|VD"
    - ", [since] @subject"
    - ", [as] /AT0|NP0|PNP"
    - ", [for] /NP0 /V"
    - seeing as|that
    - given that
    - "[as] @subject /AV0? felt|knew|wanted|needed|thought|/VBD|VBZ|VBB|VH|VM0|VD !/VVG"
    - "[so] @subject|/AT0|DPS|NP0"
    - and [so] /V
    unless:
    - ever [since]
    - such|just|times [as]
    - as ... [as] @subject /VM0|VH|VD
    - think|say|do|hope|even [so]
