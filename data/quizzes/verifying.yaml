format: 1
questions:
  - id: which-claim-is-supported
    question: 'A source says: "Members get free delivery on orders over $50." Which claim does it support?'
    options:
      - text: Members get free delivery.
        why: That drops the condition, and so promises more than the source does.
      - text: Non-members pay for delivery.
        why: It may be so, but the source says nothing about non-members.
      - text: Members get free next-day delivery on orders over $50.
        why: It is nearly word for word, but "next-day" has been added.
      - text: A member's $80 order is delivered free.
        right: true
        why: If the source is true, this must be. A supported claim need not share its words.
  - id: cosine-as-a-judge
    question: You mark a claim as supported when its cosine with a source is above 0.8. Which false claim is likeliest to slip through?
    options:
      - text: The source with "not" added
        right: true
        why: It is about exactly the same thing, and that is all that a cosine measures.
      - text: An invented fact on another subject
        why: Another subject gives a low cosine. This is the one kind that the check does catch.
      - text: A long, rambling guess that mentions the source's topic once
        why: The rest of it pulls its vector away from the source's.
      - text: A claim that cites a source that does not exist
        why: With no source there is nothing to take a cosine with, so it cannot pass.
  - id: faithful-but-wrong
    question: An answer quotes last year's price, and the judge rightly finds it supported by the passage. What should you mend?
    options:
      - text: The judge's threshold, which is too low
        why: The passage does say that. A better judge would be even surer of it.
      - text: The documents, or the filter that let this one in
        right: true
        why: The answer is faithful to a source that should not have been there.
      - text: The prompt, to demand accuracy
        why: The model was accurate to what it was given.
      - text: The way claims are split
        why: However it is split, the claim matches its source.
  - id: wrong-among-answered
    question: Of 100 questions, a system abstains on 40, answers 54 rightly and answers 6 wrongly. When it does answer, how often is it wrong?
    options:
      - text: 6%
        why: That is the share of all questions. A reader who gets an answer wants to know the share of answers.
      - text: 10%
        right: true
        why: It gave 60 answers, and 6 of them were wrong.
      - text: 11%
        why: That is 6 divided by the 54 right answers. Divide by all 60.
      - text: 46%
        why: That counts every abstention as a wrong answer. They are a different kind of failure.
  - id: raising-the-floor
    question: You raise the reranker floor and change nothing else. Which of these is impossible?
    options:
      - text: Fewer wrong answers
        why: That is the usual result, and the reason for raising it.
      - text: Fewer right answers
        why: That is the usual price. Some answerable questions have low scores.
      - text: More right answers
        right: true
        why: A higher floor only turns answers into abstentions. It cannot make a new one.
      - text: A larger share of the answers given being right
        why: That happens whenever the answers that it removes are worse than the ones it keeps.
  - id: supported-but-beside-the-point
    question: Asked how long a lamp takes to charge, a system replies "It runs for 40 hours", which the source does say. What does the judge do?
    options:
      - text: Passes it, since it compares the claim only with the source
        right: true
        why: The judge never sees the question. A claim can be supported and still not be an answer.
      - text: Fails it, since it does not answer the question that was asked
        why: The judge is given a source and a claim, and no question.
      - text: Fails it, since the claim has no citation
        why: A missing citation can be attached. The judge reads only the words.
  - id: which-claims-follow
    type: several
    question: A source says "Hired tents must be back by 6 pm on the last day. Late returns cost $15 a day." Which of these claims does it support?
    options:
      - text: Hired stoves must be back by 6 pm.
        why: It may be so, but the source speaks only of tents.
      - text: A hired tent that is two days late costs $30 in late fees.
        right: true
        why: If the source is true, this must be, although a small judge may miss the arithmetic.
      - text: Late returns cost $15.
        why: That drops "a day", and so turns a daily rate into a flat fee.
      - text: Tents that come back early earn a refund.
        why: The source does not deny it, but not being contradicted is not being supported.
      - text: There is a charge for bringing a hired tent back late.
        right: true
        why: It says less than the source does, and nothing more.
  - id: when-abstaining-pays
    type: number
    question: Without checks, a system answers 100 questions, 55 rightly and 45 wrongly. With checks it gives 40 right answers and 9 wrong ones, and abstains on the rest. A right answer earns 1, an abstention earns 0, and a wrong answer costs 2. How much do the checks add to the total?
    answer: 57
    why: The total goes from 55 − 90 = −35 to 40 − 18 = 22. If a wrong answer cost only 0.25, the same checks would lose you 6, so the best setting depends on that cost.
    mistakes:
      - answer: 22
        why: That is the total with the checks. Take away the total without them, which is below zero.
      - answer: 72
        why: That is what the 36 fewer wrong answers save. The checks also cost 15 right ones.
      - answer: 21
        why: That charges 1 for a wrong answer. Each costs 2.
      - answer: -15
        why: That counts only the right answers that were lost.
  - id: checking-a-reply
    type: order
    question: Put the steps of a checked answer in order, so that no work is wasted.
    steps:
      - text: Test the best passage against the floor
        why: This needs only the search's scores, and can save every later step.
      - text: Have the model write a reply
        why: Writing is the slow step, so first make sure that there is something to write from.
      - text: Split the text into claims
        why: The claims are the reply's sentences, so the reply comes first.
      - text: Ask the judge about each one
        why: An answer can be half true, so it is split before it is judged.
      - text: Abstain if nothing is supported
        why: That is known only once every claim has its verdict.
  - id: a-stitched-premise
    question: To give the judge more to go on, you join the four sentences of a page that share most words with the claim, wherever they stand. What goes wrong?
    options:
      - text: A fact about one thing is taken for a fact about another, and a false claim passes
        right: true
        why: Side by side, "It is free" seems to be about whatever the sentence before it names. Keep a premise unbroken.
      - text: True claims that copy one of those sentences are now refused
        why: The copied sentence is still in the premise, so it still supports the claim.
      - text: The judge no longer sees any of the words of the claim
        why: The sentences were chosen because they share its words, which is what makes them so convincing.
      - text: Nothing, since each of the four sentences is on the page
        why: Each is, but together they can say something that the page does not.
