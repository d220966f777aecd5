# For each emotion: what appraisal theories say brings it about, and two model-written examples,
# each four steps and then its event. Told only an emotion's name, a small model repeats the name.
anger:
  cause: someone wrongs me on purpose
  examples:
  - [I spent a month on the sales report., My colleague put his own name on it., When I objected he sneered and called me a liar., He was promised my bonus., An envelope landed on his desk.]
  - [My neighbour kept parking across my drive., I asked her politely to stop., She swore at me and did it again out of spite., This morning I was blocked in and late for work., A car door slammed.]
boredom:
  cause: time drags and there is nothing to do
  examples:
  - [My flight was delayed for seven hours., I had nothing to read and my phone was flat., I counted the ceiling tiles twice., The same advert played over and over., The screen flickered.]
  - [I was put on stuffing envelopes all day., Nobody came in and nothing happened., Every hour dragged like the one before., I sat and stared at the wall., The clock struck three.]
disgust:
  cause: something is filthy or rotten
  examples:
  - [The last tenant left meat in the fridge., It had rotted there all summer., The stench filled the whole flat., Maggots were crawling out around the seal., The door swung open.]
  - [I watched the cook sneeze into his hands., He wiped them on a filthy apron., A cockroach ran over his chopping board., He tossed my salad with his bare fingers., A plate was set before me.]
fear:
  cause: I am in danger and cannot control it
  examples:
  - [A stranger followed me home in the dark., I locked myself in alone., The power went out and my phone was dead., I heard glass break downstairs., A stair creaked.]
  - [I swam out too far from the beach., A current began to drag me under., I could hardly breathe or keep my head up., Only one boat was near enough to see me., An engine started.]
guilt:
  cause: someone suffers by my fault
  examples:
  - [I promised to visit my father on Sunday., I lied that I was ill and went to a party., He cooked for two and waited all evening., He sent me soup to help me get well., A parcel arrived.]
  - [I took money from my sister's purse., I let her blame the cleaner., I said nothing although it was my fault., The cleaner lost her job because of me., A key was left on the table.]
joy:
  cause: something lovely is coming true
  examples:
  - [My best friend was coming home after three years., We planned a whole summer at the seaside., I baked her favourite cake and sang all morning., I danced up and down the sunny platform., The train pulled in.]
  - [We had always dreamed of having a puppy., At last we chose a little spaniel., The children laughed all the way home., We played with him in the garden all afternoon., A ball rolled across the grass.]
pride:
  cause: my own hard work pays off
  examples:
  - [I left school with no qualifications., I studied every night for six years., I finished top of my class., My children came to watch me graduate., A name was read out.]
  - [They said that I could never build a boat., I taught myself every skill it needed., After two years of hard work I finished it., The judges awarded it first prize., The flag went up.]
relief:
  cause: a threat is over
  examples:
  - [My son did not come home from the mountain., The search went on all night., At dawn they radioed that he had been found safe., The long wait was finally over., A jeep came up the road.]
  - [The doctor found a lump and ordered tests., I waited two weeks for the results., They finally came back all clear., I would not need the operation after all., The nurse closed the folder.]
sadness:
  cause: I have lost someone or something dear
  examples:
  - [My grandmother and I had tea together every day., She fell ill in the winter., She died before I could say goodbye., After the funeral I sat in her empty kitchen., The kettle whistled.]
  - [Our old dog had been with us for fifteen years., He grew too weak to walk., The vet had to put him to sleep., I came home with only his collar., A ball rolled out from under the sofa.]
shame:
  cause: others see me fail or do wrong
  examples:
  - [I got very drunk at the office party., I made a stupid speech and fell off the table., Everyone had filmed me making a fool of myself., On Monday I could not look anyone in the eye., The lift doors opened.]
  - [I boasted that I never needed to study., I was caught cheating in front of the whole class., My parents were called in to hear what I had done., I hung my head while everyone stared., The bell rang.]
surprise:
  cause: something happens that I never expected
  examples:
  - [I thought that everyone had forgotten my birthday., I expected a quiet evening alone., I had no idea that my friends had planned a secret party., They were all hiding in my flat., The lights came on.]
  - [I entered a prize draw and forgot about it., I never expected to win anything., Out of the blue a stranger rang to check my address., I had no idea what for., A lorry stopped outside.]
trust:
  cause: I can depend on someone
  examples:
  - [I told my friend my deepest secret., She never breathed a word of it., She has always been there when I needed her., I knew that I could leave my diary with her., The drawer clicked shut.]
  - [My brother has never once let me down., I asked him to look after my baby for the weekend., He promised to take good care of her., I left everything in his hands., The taxi drove off.]
no-emotion:
  cause: it is all ordinary and nothing is at stake
  examples:
  - [It was a normal Tuesday., I made toast as I do every day., I washed the plate and put it away., I took the bins out as usual., A van drove past.]
  - [I went to the supermarket as usual., I picked up milk and bread., It was just an everyday errand., I stood in the queue., The till beeped.]
