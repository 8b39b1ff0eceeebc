<?xml version="1.0" encoding="UTF-8"?>
<entailment-corpus>
  <pair id="1" value="FALSE"><t>The first 0 boats will be folded in Germany by volunteers.</t><h>Nobody in Germany expects all 0 of them to float.</h></pair>
  <pair id="2" value="FALSE"><t>The first 1 boats will be folded in France by volunteers.</t><h>Nobody in France expects all 1 of them to float.</h></pair>
  <pair id="3" value="TRUE"><t>An imaginary ferry firm in France has ordered 1 paper boats this spring.</t><h>Ferry firm in France orders 1 paper boats</h></pair>
  <pair id="4" value="TRUE"><t>An imaginary ferry firm in Germany has ordered 0 paper boats this spring.</t><h>Ferry firm in Germany orders 0 paper boats</h></pair>
  <pair id="5" value="FALSE"><t>The first 3 boats will be folded in Brazil by volunteers.</t><h>Nobody in Brazil expects all 3 of them to float.</h></pair>
  <pair id="6" value="TRUE"><t>An imaginary ferry firm in Brazil has ordered 3 paper boats this spring.</t><h>Ferry firm in Brazil orders 3 paper boats</h></pair>
  <pair id="7" value="FALSE"><t>The first 2 boats will be folded in Japan by volunteers.</t><h>Nobody in Japan expects all 2 of them to float.</h></pair>
  <pair id="8" value="TRUE"><t>An imaginary ferry firm in Japan has ordered 2 paper boats this spring.</t><h>Ferry firm in Japan orders 2 paper boats</h></pair>
</entailment-corpus>
