format: 1
questions:
  - id: reranker-ceiling
    question: A first stage has recall@3 of 0.6, recall@10 of 0.75 and recall@50 of 0.9. You rerank its top 10 with a perfect reranker. What is the most that recall@3 can become?
    options:
      - text: "0.6"
        why: That is the limit if you rerank only the top 3. At depth 10, evidence can climb from ranks 4 to 10.
      - text: "0.75"
        right: true
        why: The reranker sees ten passages, so it can find only the evidence that is among them.
      - text: "0.9"
        why: Evidence at ranks 11 to 50 is never shown to the reranker.
      - text: "1.0"
        why: A reranker reorders a shortlist. However good it is, it cannot add to it.
  - id: cross-encoder-cannot-precompute
    question: A colleague wants to speed up a cross-encoder by running it on every passage overnight and storing the results, as with embeddings. Why will that fail?
    options:
      - text: Each score needs the question too
        right: true
        why: A cross-encoder reads the question and the passage as one text, so it can do nothing until the question arrives.
      - text: It makes a vector for every token, and those take too much room
        why: Storing a vector for every token is the cost of late interaction. A cross-encoder gives one number for each pair.
      - text: Its scores vary at random from one run to the next
        why: The same pair gets the same score. The trouble is that tomorrow's pairs are not known tonight.
      - text: Its scores do not lie between -1 and 1, so cannot be indexed
        why: The scale is no obstacle. There is no score for a passage alone, on any scale.
  - id: reranking-time-budget
    question: Your first stage takes 0.1 s and returns 100 candidates. The reranker reads 50 pairs a second. You rerank to depth 20 and keep 5 passages. How long does one search take?
    options:
      - text: 0.12 s
        why: That allows for one pair. The reranker reads the question again with every passage.
      - text: 0.2 s
        why: That counts the 5 passages kept. To choose them, it must read all 20.
      - text: 0.5 s
        right: true
        why: 20 pairs at 50 a second take 0.4 s, after the first stage's 0.1 s.
      - text: 2.1 s
        why: That counts all 100 candidates. Those below the depth are never read.
  - id: mmr-second-pick
    question: Passages P, Q, R and S have relevance 1.0, 0.9, 0.6 and 0.1. MMR, with equal weight on relevance and redundancy, has picked P. The similarities of Q, R and S to P are 0.9, 0.3 and 0. What comes next?
    options:
      - text: Q, the most relevant of those left
        why: Q is nearly a copy of P. Its worth is 0.5 × 0.9 − 0.5 × 0.9 = 0.
      - text: S, the least like P
        why: Being different is not enough. S's worth is 0.5 × 0.1 − 0 = 0.05, and another passage beats that.
      - text: Q, whose two numbers have the highest sum
        why: Similarity to a picked passage is subtracted from the worth, not added to it.
      - text: R, fairly relevant and fairly new
        right: true
        why: R is worth 0.5 × 0.6 − 0.5 × 0.3 = 0.15, against 0 for Q and 0.05 for S.
  - id: mmr-drops-the-exception
    question: Your documents hold no duplicates. After you turn on MMR, answers often give a rule and leave out its exception. What is the likeliest cause?
    options:
      - text: MMR returns fewer passages than you asked for
        why: It still picks k of them. It changes which ones.
      - text: The exception resembles the rule, so it is marked down as a repeat
        right: true
        why: Two passages on one subject have similar vectors even when they say different things, and the vectors are all that MMR compares.
      - text: The diversity weight is too low to reach the exception
        why: With a weight of 0 you get the old ranking back, and that one found the exception.
      - text: MMR changes the first pick
        why: Nothing is redundant before the first pick, so it is still the most relevant passage.
  - id: llm-reranker-always-no
    question: Asked whether each of three passages helps, a language model replies "No" to all. Its chances of "Yes" were 0.002, 0.04 and 0.01. What can you do with this?
    options:
      - text: Nothing, since all three passages got the same reply
        why: The reply is only the likeliest token. The chances behind it differ, and give an order.
      - text: Drop all three, since each has under a 5% chance of being relevant
        why: These are chances of writing a word. A model that leans towards "No" gives low ones to useful passages too.
      - text: Ask again until it says "Yes" to one
        why: A model that takes the likeliest token gives the same reply each time. Drawing at random would only estimate the chances that you already have.
      - text: Rank the second first, and test such rankings on labels
        right: true
        why: Reranking needs only an order. Whether this model's order is a good one is something to measure.
  - id: depth-in-a-time-limit
    type: number
    question: A search may take 600 ms in all. The first stage takes 120 ms, and the reranker takes 16 ms for each pair. You keep 3 passages. What is the greatest depth that you can afford?
    answer: 30
    why: That leaves 480 ms for the reranker, which reads one pair for each candidate. How many you keep makes no difference.
    mistakes:
      - answer: 37
        why: That gives the reranker all 600 ms. The first stage has to finish before it can start.
      - answer: 37.5
        why: That gives the reranker all 600 ms. The first stage has to finish before it can start.
      - answer: 10
        why: That reads every candidate three times. One score for each is enough to pick the best three.
  - id: what-a-reranker-can-change
    type: several
    question: You reorder a search's top 20 with a reranker, and drop none of them. Which of these can change?
    options:
      - text: Recall@3
        right: true
        why: Evidence can climb into the top three, or fall out of it.
      - text: MRR
        right: true
        why: The first relevant result can move up or down.
      - text: Recall@20
        why: The same twenty passages are there, in another order.
      - text: The first stage's scores
        why: They chose the shortlist, and the reranker neither reads nor alters them.
      - text: Whether the passage at rank 25 reaches the top 3
        why: It is never read, so it stays out however good it is.
  - id: when-the-texts-meet
    type: order
    question: Order these by the work that each does to score one passage once the question has arrived, least first. Whatever can be done in advance has been.
    steps:
      - text: A bi-encoder
        why: The passage is already one vector, so the work is one cosine.
      - text: Late interaction
        why: Its vectors are made in advance too, but it takes a cosine for every pair of tokens, and not just one.
      - text: A small cross-encoder
        why: Nothing can be done in advance. A model has to run on each pair, which costs far more than any cosines.
      - text: A language model asked for yes or no
        why: It also runs on each pair, and is many times the size of a small cross-encoder.
  - id: selected-without-its-lead-in
    question: 'A page has the line "Visitors may not:" above a list. Your system selects the one item "feed the animals", and sends only that. What is the likeliest harm?'
    options:
      - text: The answer says that visitors may feed the animals
        right: true
        why: The ban was in the lead-in. A selected item has to bring whatever gives it its meaning.
      - text: The item is too short for the reranker to give it a score
        why: A cross-encoder scores a text of any length. The trouble is what the words now mean.
      - text: The model cites the lead-in in place of the item
        why: It cannot cite a line that it was never shown.
      - text: The prompt runs past the model's context window
        why: Leaving text out only makes the prompt shorter.
